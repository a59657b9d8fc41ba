package dev.inquest.report.share;

import dev.inquest.command.CommandLines;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.report.share.Attachment.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A command that fails, and the file that it fails on. Neither is redacted yet.
 *
 * @param verified whether Inquest has seen the command fail
 */
public record Reproducer(Invocation command, @Nullable Attachment file, boolean verified) {
  /** The command that the user knows, with the fewest flags that are known to fail. */
  public static Optional<Reproducer> original(Disclosure disclosure, @Nullable Failure failure) {
    Case subject = disclosure.original();
    Attachment source = source(disclosure, failure);
    return found(subject, Space.FLAGS)
        .or(() -> found(subject, Space.TOOLCHAINS))
        .map(result -> new Reproducer(Objects.requireNonNull(result.command()), source, true))
        .or(() -> reported(subject, failure).map(line -> new Reproducer(line, source, false)));
  }

  /**
   * The file that the compiler failed on. A case can hold other sources, such as those of a folder
   * that was dropped for its logs, and they are not for sharing.
   */
  public static @Nullable Attachment source(Disclosure disclosure, @Nullable Failure failure) {
    List<Attachment> sources =
        disclosure.attachments().stream().filter(file -> file.role() == Role.SOURCE).toList();
    if (sources.isEmpty() || (failure != null && failure.kind() != Failure.Kind.COMPILER_CRASH)) {
      return disclosure.first(Role.TRIED);
    }
    List<String> named =
        disclosure.original().analysis().commands().stream()
            .flatMap(command -> command.arguments().stream())
            .map(ForeignPaths::fileName)
            .toList();
    boolean alone =
        sources.size() == 1
            && disclosure.original().inputs().stream()
                .noneMatch(input -> input.kind() == Input.Kind.CONTAINER);
    return Optional.ofNullable(disclosure.first(Role.TRIED))
        .or(
            () ->
                sources.stream()
                    .filter(
                        file ->
                            alone
                                || named.contains(
                                    ForeignPaths.fileName(String.valueOf(file.input()))))
                    .findFirst())
        .orElse(null);
  }

  /** The reduced input, or else the IR that the guilty pass was given. */
  public static Optional<Reproducer> smallest(Disclosure disclosure) {
    return made(disclosure, Space.INPUT, Role.REDUCED)
        .or(() -> made(disclosure, Space.PASSES, Role.IR_BEFORE));
  }

  private static Optional<Reproducer> made(Disclosure disclosure, Space space, Role role) {
    Optional<Invocation> command = found(disclosure.original(), space).map(SearchResult::command);
    return command.flatMap(
        line ->
            disclosure.attachments().stream()
                .filter(
                    file ->
                        file.role() == role
                            && line.arguments()
                                .contains(ForeignPaths.fileName(String.valueOf(file.path()))))
                .findFirst()
                .map(file -> new Reproducer(line, file, true)));
  }

  private static Optional<SearchResult> found(Case subject, Space space) {
    return subject.results().reversed().stream()
        .filter(result -> result.space() == space && result.command() != null)
        .filter(result -> result.outcome() != SearchResult.Outcome.NOT_REPRODUCED)
        .findFirst();
  }

  /** The failure's own command, or else the last that ran its tool. */
  private static Optional<Invocation> reported(Case subject, @Nullable Failure failure) {
    if (failure != null && failure.command() != null) {
      return Optional.of(failure.command());
    }
    String tool = failure == null || failure.tool() == null ? null : failure.tool().name();
    return subject.analysis().commands().reversed().stream()
        .filter(command -> failure == null || Family.toolName(command.program()).equals(tool))
        .findFirst();
  }

  /** A script is written only for a compiler, whatever program a stranger's report names. */
  boolean canRun() {
    return file != null && (verified || Family.of(command) != Family.OTHER);
  }

  /** The command for a folder that holds only the file, on a machine that has its own compiler. */
  public Invocation portable() {
    var arguments = new ArrayList<String>();
    List<Option> options = Options.parse(command);
    long inputs = options.stream().filter(option -> option.role() == Option.Role.INPUT).count();
    for (Option option : options) {
      String value = option.value();
      if (value != null && option.role() == Option.Role.INPUT && file != null && inputs == 1) {
        arguments.addAll(option.withValue(file.name()).words());
      } else if (value != null
          && option.role() == Option.Role.OUTPUT
          && !value.equals("/dev/null")) {
        arguments.addAll(option.withValue(ForeignPaths.fileName(value)).words());
      } else if (verified || option.role() != Option.Role.LOADS_CODE) {
        arguments.addAll(option.words());
      }
    }
    Map<String, String> environment = verified ? command.environment() : Map.of();
    return new Invocation(
        verified ? command.program() : command.programName(), arguments, environment, null);
  }

  /** For a report. A command that was only reported is quoted as it stands. */
  public String line(Disclosure disclosure) {
    return CommandLines.display(disclosure.redact(verified ? portable() : command));
  }
}
