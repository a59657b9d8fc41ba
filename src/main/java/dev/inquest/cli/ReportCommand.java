package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.cases.CaseStore;
import dev.inquest.model.Case;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.report.Report;
import dev.inquest.report.ReportSection;
import dev.inquest.report.tracker.Ask;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import dev.inquest.workbench.Intake;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Write a redacted report for a bug tracker. Nothing is posted.")
final class ReportCommand extends Subcommand {
  private static final String FORMATS =
      "github, llvm, rust, clippy, swift, gcc, bugzilla, jira, html, comment, json, zip"
          + " or case";

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Logs, dumps, archives, an .inquest file, or the id of a saved case.")
  List<Path> files = List.of();

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description = FORMATS + ". Default: the failing tool's tracker.")
  @Nullable String format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The file to write. Default: standard output.")
  @Nullable Path output;

  @Mixin SymbolOptions symbols = new SymbolOptions();

  @Option(names = "--failure", paramLabel = "N", description = "Which failure, counting from 1.")
  @Nullable Integer failure;

  @Option(
      names = "--omit",
      split = ",",
      paramLabel = "SECTION",
      description =
          "Sections to leave out: command, input, versions, environment, output, stack,"
              + " other-stacks, other-failures or findings.")
  List<String> omitted = List.of();

  @Option(names = "--notes", description = "Include the case's notes.")
  boolean notes;

  @Option(
      names = "--no-redact",
      description = "Do not redact user and host names, addresses or secrets.")
  boolean unredacted;

  @Option(
      names = "--whole-text",
      description = "With --to case: include each whole log, not only its failures.")
  boolean wholeText;

  @Option(
      names = "--with-values",
      description = "Include the frames' variables and string arguments.")
  boolean values;

  @Option(
      names = "--with-outside-files",
      description = "Include reduced inputs and IR that may contain text from your other files.")
  boolean outsideFiles;

  @Option(
      names = "--with-dumps",
      description = "With --to zip or case: include dumps, which hold process memory.")
  boolean dumps;

  @Override
  public Integer call() throws IOException {
    if (output != null) {
      checkOutput(output);
    }
    Case subject = open();
    var exports = new Exports(subject, choices(subject), terminal().folders());
    AtomicFiles.Content content = content(exports);
    if (output == null || output.toString().equals("-")) {
      content.writeTo(terminal().out());
    } else {
      save(output, content);
    }
    if (!outsideFiles && !Exports.outsideFiles(subject).isEmpty()) {
      say(
          "The reduced input and IR are left out, as the compiler read these files of yours"
              + " to make them:");
      Exports.outsideFiles(subject).forEach(file -> say("  " + file));
      say("If they may be shared, add --with-outside-files.");
    }
    return DONE;
  }

  private static void save(Path file, AtomicFiles.Content content) {
    try {
      if (Files.isSymbolicLink(file) || (Files.exists(file) && !Files.isRegularFile(file))) {
        // A pipe, a device or a link such as /dev/stdout must be written to, not replaced.
        try (var device = Files.newOutputStream(file)) {
          content.writeTo(device);
        }
      } else {
        AtomicFiles.write(file, content);
      }
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }

  private void checkOutput(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new UserError("-o " + file + " is a folder. Give the name of a file.");
    }
    Path parent = file.getParent();
    if (parent != null && Files.isRegularFile(parent)) {
      throw new UserError("-o " + file + ": " + parent + " is not a folder.");
    }
    for (Path input : files) {
      if (Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(input, file)) {
        throw new UserError("-o " + file + " would overwrite the input.");
      }
    }
  }

  private Case open() {
    Intake intake = symbols.intake(terminal());
    var store = new CaseStore(terminal().folders());
    Path first = files.getFirst();
    Optional<String> id = files.size() == 1 ? store.identify(first.toString()) : Optional.empty();
    if (id.isPresent()) {
      return intake.reopen(store.load(id.get()), terminal().progress());
    }
    if (first.toString().matches("\\p{XDigit}{4}[\\p{XDigit}-]*") && !Files.exists(first)) {
      throw new UserError(
          first + " is neither a file nor a saved case's whole id. See inquest cases.");
    }
    return CaseArguments.open(terminal(), intake, files);
  }

  private Choices choices(Case subject) {
    int count = subject.analysis().failures().size();
    if (failure != null && (failure < 1 || failure > count)) {
      throw new UserError("--failure " + failure + ": the input holds " + count + ".");
    }
    var sections = notes ? EnumSet.noneOf(ReportSection.class) : EnumSet.of(ReportSection.NOTES);
    for (String name : omitted) {
      sections.add(
          Stream.of(ReportSection.values())
              .filter(section -> section != ReportSection.ANSWER)
              .filter(section -> section.name().equalsIgnoreCase(name.replace('-', '_')))
              .findFirst()
              .orElseThrow(
                  () ->
                      new UserError(
                          "--omit " + name + ": no such section. See inquest report --help.")));
    }
    int index = failure == null ? Exports.clearestLike(subject.analysis(), 0) : failure - 1;
    return new Choices(index, sections, Set.of())
        .with(Extra.UNREDACTED, unredacted)
        .with(Extra.WHOLE_TEXT, wholeText)
        .with(Extra.VALUES, values)
        .with(Extra.OUTSIDE_FILES, outsideFiles)
        .with(Extra.DUMPS, dumps);
  }

  private AtomicFiles.Content content(Exports exports) {
    String to = format == null ? exports.suitedTracker().id() : format.toLowerCase(Locale.ROOT);
    if (output == null && (to.equals("zip") || to.equals("case"))) {
      throw new UserError("--to " + to + " needs -o FILE.");
    }
    if (wholeText && !to.equals("case")) {
      throw new UserError("--whole-text needs --to case: the other formats hold no logs.");
    }
    return switch (to) {
      case "json" -> exports::writeJson;
      case "zip" -> out -> exports.writeZip(out).forEach(this::say);
      case "case" -> out -> exports.writeCase(out).forEach(this::say);
      default -> {
        Tracker tracker =
            Trackers.named(to)
                .orElseThrow(() -> new UserError("--to " + to + ": choose " + FORMATS + "."));
        yield out -> write(exports.report(tracker), out);
      }
    };
  }

  private void write(Report report, OutputStream out) throws IOException {
    out.write(report.text().getBytes(UTF_8));
    out.flush();
    Stream.of(report.cut(), report.warning()).filter(line -> !line.isEmpty()).forEach(this::say);
    List<String> lacking =
        report.checklist().entrySet().stream()
            .filter(item -> !item.getValue())
            .map(Map.Entry::getKey)
            .map(Ask::phrase)
            .toList();
    if (!lacking.isEmpty()) {
      say("Maintainers will also ask for: " + String.join("; ", lacking) + ".");
    }
  }

  private void say(String line) {
    terminal().err().println(line);
  }
}
