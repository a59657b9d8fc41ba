package dev.inquest.report.share;

import dev.inquest.cases.ModelTree;
import dev.inquest.command.Family;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Excerpt;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Of all the commands of a log, those that lead to its failures. */
final class NeededCommands {
  /** cargo's commands that talk to a registry, and build nothing. */
  private static final Set<String> ACCOUNT_VERBS =
      Set.of("login", "logout", "owner", "publish", "yank");

  /** In bytes: what a program may print between its start and its crash. */
  private static final int MOST_BETWEEN = 400;

  private NeededCommands() {}

  static Case only(Case subject) {
    Analysis analysis = subject.analysis();
    Set<Invocation> needed = new HashSet<>();
    for (Failure failure : analysis.failures()) {
      leadingTo(failure, analysis.commands()).ifPresent(needed::add);
      if (failure.command() == null) {
        analysis.commands().reversed().stream()
            .filter(c -> Family.of(c) == Family.BUILD && distance(c, failure) >= 0)
            .findFirst()
            .filter(c -> !isAboutAccount(c))
            .ifPresent(needed::add);
      }
    }
    Set<@Nullable Span> cited = new HashSet<>();
    ModelTree.all(analysis.findings(), Excerpt.class).forEach(excerpt -> cited.add(excerpt.span()));
    List<String> scripts =
        subject.inputs().stream()
            .filter(i -> i.kind() == Input.Kind.SCRIPT)
            .map(Input::name)
            .toList();
    Predicate<Invocation> isNeeded =
        command ->
            needed.contains(command)
                || command.span() == null
                || scripts.contains(command.span().input())
                || configures(command)
                || (isTool(command)
                    && (cited.contains(command.span()) || analysis.failures().isEmpty()));
    List<Invocation> commands = analysis.commands().stream().filter(isNeeded).toList();
    return subject.withAnalysis(new Analysis(analysis.failures(), commands, analysis.findings()));
  }

  /** Its own command, or else the last that ran its tool or program, or else the one above it. */
  private static Optional<Invocation> leadingTo(Failure failure, List<Invocation> commands) {
    if (failure.command() != null) {
      return Optional.of(failure.command());
    }
    String tool = failure.tool() == null ? "" : failure.tool().name();
    String program = ForeignPaths.fileName(failure.details().getOrDefault(Failure.PROGRAM, ""));
    return commands.reversed().stream()
        .filter(c -> Family.toolName(c.program()).equals(tool) || c.programName().equals(program))
        .findFirst()
        .or(() -> commands.reversed().stream().filter(c -> isJustAbove(c, failure)).findFirst());
  }

  private static boolean isJustAbove(Invocation command, Failure failure) {
    long distance = distance(command, failure);
    return distance >= 0 && distance < MOST_BETWEEN && !isAboutAccount(command);
  }

  /** In bytes; negative unless the command is above the failure in the same log. */
  private static long distance(Invocation command, Failure failure) {
    Span above = command.span();
    Span below = failure.span();
    return above == null || below == null || !above.input().equals(below.input())
        ? -1
        : below.start() - above.end();
  }

  private static boolean configures(Invocation command) {
    return Family.of(command) == Family.CMAKE || Family.of(command) == Family.CONFIGURE;
  }

  private static boolean isTool(Invocation command) {
    return Family.of(command) != Family.OTHER && !isAboutAccount(command);
  }

  private static boolean isAboutAccount(Invocation command) {
    return command.programName().startsWith("cargo")
        && command.arguments().stream().anyMatch(ACCOUNT_VERBS::contains);
  }
}
