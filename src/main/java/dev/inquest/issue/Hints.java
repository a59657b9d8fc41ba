package dev.inquest.issue;

import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Complaint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says, from which recipes are drafted.
 *
 * @param trace the compiler's failure, if the report quotes one
 * @param target the one that it seems to be about, unless that is this machine's
 */
record Hints(
    SortedIssue contents,
    List<ReportedCommand> commands,
    Complaint complaint,
    @Nullable Failure trace,
    Optional<String> target) {
  static Hints of(
      SortedIssue contents,
      List<ReportedCommand> commands,
      Complaint complaint,
      @Nullable Failure trace) {
    return new Hints(contents, commands, complaint, trace, TargetGuess.of(contents, trace));
  }

  /** The program that the trace came from, such as {@code clang}; empty when there is none. */
  String tool() {
    return trace == null || trace.tool() == null ? "" : trace.tool().name();
  }

  /** The reported commands that may apply to a piece of code, the likeliest first. */
  List<ReportedCommand> commandsFor(Listing code, Predicate<ReportedCommand> wanted) {
    return commands.stream()
        .filter(wanted)
        .sorted(
            Comparator.comparingInt((ReportedCommand reported) -> reported.doubtFor(code))
                .thenComparingInt(reported -> reported.distanceFrom(code)))
        .limit(8)
        .toList();
  }

  /**
   * Variants of a draft with options that the report mentions outside any command: all that it does
   * not say work, each group alone, and none.
   */
  Stream<DraftRecipe> withLooseOptions(DraftRecipe base, Listing code, Predicate<String> takes) {
    var all = new ArrayList<DraftRecipe>();
    DraftRecipe together = base;
    int least = Integer.MAX_VALUE;
    for (ReportedCommand reported : commandsFor(code, ReportedCommand::onlyOptions)) {
      List<String> options =
          Arguments.of(base.program(), reported.command().arguments(), _ -> false).options();
      if (!options.isEmpty()
          && options.stream().filter(word -> word.startsWith("-")).allMatch(takes)) {
        int doubt = reported.doubtFor(code);
        all.add(merged(base, options).doubted(doubt));
        if (doubt < ReportedCommands.SAID_TO_WORK) {
          together = merged(together, options);
          least = Math.min(least, doubt);
        }
      }
    }
    if (least != Integer.MAX_VALUE) {
      all.addFirst(together.doubted(least));
    }
    all.add(base.doubted(least == Integer.MAX_VALUE ? 0 : least + 1));
    return all.stream();
  }

  /** Adds those options that the draft does not set yet. */
  static DraftRecipe merged(DraftRecipe base, List<String> more) {
    Set<String> set = new HashSet<>();
    Options.parse(Invocation.of(base.program(), base.options()))
        .forEach(option -> set.add(setting(option)));
    return base.plus(
        Options.parse(Invocation.of(base.program(), more)).stream()
            .filter(option -> !set.contains(setting(option)))
            .flatMap(option -> option.words().stream())
            .toList());
  }

  private static String setting(Option option) {
    return switch (option.name()) {
      case "-C opt-level" -> "-O";
      case "-C debuginfo" -> "-g";
      case "--cfg", "-W", "-A" -> option.text();
      default -> option.name();
    };
  }
}
