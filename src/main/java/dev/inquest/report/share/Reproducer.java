package dev.inquest.report.share;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command that fails, and the files that it needs. Neither is redacted yet.
 *
 * @param setup commands that must run first, such as one that builds another crate
 * @param files those that the command names come first
 * @param run the run in which Inquest saw it fail; null if it was only reported
 */
public record Reproducer(
    List<Invocation> setup, Invocation command, List<Attachment> files, @Nullable String run) {
  /** What is known of a reproducer that Inquest saw fail, once it is redacted. */
  public enum Redacted {
    UNCHANGED,
    STILL_FAILS,
    NO_LONGER_FAILS,
    NOT_RUN
  }

  /** Runs a reproducer again, which only the workbench can. */
  public interface Rerun {
    Rerun NEVER = (_, _, _) -> Redacted.NOT_RUN;

    Redacted compare(String run, Recipe before, Recipe after);
  }

  /** A command with the text of each file, by the name that it has in the command's folder. */
  public record Recipe(List<Invocation> setup, Invocation command, Map<String, String> files) {}

  public boolean verified() {
    return run != null;
  }

  /** A script is written only for a compiler, whatever program a stranger's report names. */
  boolean canRun() {
    return !files.isEmpty() && (verified() || Family.of(command) != Family.OTHER);
  }

  /** For a folder that holds only the files, redacted so that it agrees with them. */
  public Invocation portable(Disclosure disclosure) {
    var arguments = new ArrayList<String>();
    List<Option> options = Options.parse(command);
    long inputs = options.stream().filter(option -> option.role() == Option.Role.INPUT).count();
    for (Option option : options) {
      String value = option.value();
      if (value != null && option.role() == Option.Role.INPUT) {
        Optional<Attachment> file =
            files.stream()
                .filter(each -> each.isNamedBy(value))
                .findFirst()
                .or(() -> files.stream().findFirst().filter(_ -> inputs == 1));
        arguments.addAll(file.map(f -> option.withValue(f.name())).orElse(option).words());
      } else if (value != null
          && option.role() == Option.Role.OUTPUT
          && !value.equals("/dev/null")) {
        arguments.addAll(option.withValue(ForeignPaths.fileName(value)).words());
      } else if (verified() || option.role() != Option.Role.LOADS_CODE) {
        arguments.addAll(option.words());
      }
    }
    // A path in the user's home is of no use to anyone once it is redacted.
    boolean asRun = verified() && disclosure.redact(command.program()).equals(command.program());
    return disclosure.redactForScript(
        new Invocation(
            asRun ? command.program() : command.programName(),
            arguments,
            verified() ? command.environment() : Map.of(),
            null));
  }

  List<Invocation> portableSetup(Disclosure disclosure) {
    return setup.stream().map(disclosure::redactForScript).toList();
  }

  /**
   * For a report. One that ran here loses its program's local path; a reported one is quoted as it
   * stands.
   */
  public String line(Disclosure disclosure) {
    return Stream.concat(
            portableSetup(disclosure).stream(),
            Stream.of(verified() ? portable(disclosure) : disclosure.redact(command)))
        .map(
            line ->
                verified()
                    ? new Invocation(line.programName(), line.arguments(), line.environment(), null)
                    : line)
        .map(CommandLines::display)
        .collect(Collectors.joining(" && "));
  }
}
