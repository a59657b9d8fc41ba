package dev.inquest.report.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.command.Family;
import dev.inquest.command.Syntax;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.platform.AtomicFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.jspecify.annotations.Nullable;

/** The zip to attach to a report: the report, the reproducer and a script that runs it. */
public final class Bundle {
  private static final String REPORT = "report.md";
  private static final String SCRIPT = "reproduce.sh";
  private static final String ORIGINAL_SCRIPT = "reproduce-original.sh";

  private final Disclosure disclosure;
  private final ZipArchiveOutputStream zip;

  private Bundle(Disclosure disclosure, OutputStream out) {
    this.disclosure = disclosure;
    zip = new ZipArchiveOutputStream(out);
    // A stream must be told ahead that an entry may pass 4 GiB.
    if (disclosure.dumps().stream().anyMatch(dump -> dump.size() > Integer.MAX_VALUE)) {
      zip.setUseZip64(Zip64Mode.AlwaysWithCompatibility);
    }
  }

  /** Leaves {@code out} open. */
  public static void write(
      Disclosure disclosure, @Nullable Failure failure, String report, OutputStream out)
      throws IOException {
    var bundle = new Bundle(disclosure, out);
    bundle.add(REPORT, report);
    var reproducers = new ReproducerFinder(disclosure, failure);
    bundle.addScripts(reproducers);
    bundle.addFiles(reproducers.original().map(Reproducer::files).orElseGet(reproducers::files));
    bundle.zip.finish();
  }

  private void addScripts(ReproducerFinder reproducers) throws IOException {
    Optional<Reproducer> smallest = reproducers.smallest();
    if (smallest.isPresent()) {
      add(SCRIPT, script(smallest.get()));
    }
    Optional<Reproducer> original = reproducers.original().filter(Reproducer::canRun);
    if (original.isPresent()) {
      add(smallest.isPresent() ? ORIGINAL_SCRIPT : SCRIPT, script(original.get()));
    }
  }

  private void addFiles(List<Attachment> sources) throws IOException {
    for (Attachment file : disclosure.attachments()) {
      boolean wanted =
          switch (file.role()) {
            case LOG, VERSION -> false;
            case SOURCE -> sources.contains(file);
            default -> true;
          };
      String text = wanted ? disclosure.content(file) : null;
      if (text != null) {
        boolean clashes = file.name().matches("(?i)report\\.md|reproduce(-original)?\\.sh");
        add(clashes ? "given-" + file.name() : file.name(), text);
      }
    }
    var taken = new HashSet<String>();
    for (Input dump : disclosure.dumps()) {
      Path file = Path.of(Objects.requireNonNull(dump.path()));

      add("dumps/" + disclosure.fileName(dump.name(), taken), to -> Files.copy(file, to));
    }
  }

  /**
   * The script runs the compiler that failed if it is at the same path, and else looks on the PATH.
   */
  private String script(Reproducer reproducer) {
    Invocation command = reproducer.portable(disclosure);
    String name = command.programName().replaceFirst("(?i)\\.exe$", "");
    String path = reproducer.verified() ? command.program() : name;
    List<String> variables =
        command.environment().entrySet().stream()
            .map(each -> each.getKey() + "=" + each.getValue())
            .toList();
    return """
    #!/bin/sh
    # %s
    # To try another compiler, give it as the argument.
    tool=%s
    [ -x "$tool" ] || tool=%s
    tool=${1:-$tool}
    case $tool in /*) ;; */*) tool=$PWD/$tool ;; esac
    cd "$(dirname "$0")" || exit
    %sexec %s"$tool" %s
    """
        .formatted(
            purpose(reproducer),
            Syntax.POSIX.quote(path),
            Syntax.POSIX.quote(name),
            setup(reproducer),
            variables.isEmpty() ? "" : "env " + Syntax.POSIX.join(variables) + " ",
            Syntax.POSIX.join(command.arguments()));
  }

  /** The commands that must run first. Only compilers are kept, and the main one becomes $tool. */
  private String setup(Reproducer reproducer) {
    String own = Family.toolName(reproducer.command().program());
    return reproducer.portableSetup(disclosure).stream()
        .filter(line -> Family.of(line) != Family.OTHER)
        .map(
            line ->
                (Family.toolName(line.program()).equals(own)
                        ? "\"$tool\""
                        : Syntax.POSIX.quote(line.programName()))
                    + " "
                    + Syntax.POSIX.join(line.arguments())
                    + " || exit\n")
        .collect(Collectors.joining());
  }

  private String purpose(Reproducer reproducer) {
    if (!reproducer.verified()) {
      return "Runs the command of the report, which Inquest has not tried.";
    }
    return switch (disclosure.afterRedaction(reproducer)) {
      case UNCHANGED, STILL_FAILS -> "Runs the command that Inquest saw fail.";
      case NO_LONGER_FAILS -> "Failed before its private values were replaced, and no longer does.";
      case NOT_RUN -> "Failed before its private values were replaced, and was not run since.";
    };
  }

  private void add(String name, String text) throws IOException {
    add(name, to -> to.write(text.getBytes(UTF_8)));
  }

  private void add(String name, AtomicFiles.Content content) throws IOException {
    var entry = new ZipArchiveEntry(name);
    entry.setUnixMode(name.equals(SCRIPT) || name.equals(ORIGINAL_SCRIPT) ? 0100755 : 0100644);
    zip.putArchiveEntry(entry);
    content.writeTo(zip);
    zip.closeArchiveEntry();
  }
}
