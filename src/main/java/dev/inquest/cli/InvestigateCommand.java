package dev.inquest.cli;

import dev.inquest.model.SearchResult;
import dev.inquest.platform.UserError;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code inquest investigate}. */
@Command(
    name = "investigate",
    description =
        "Find a compiler failure's versions, flags, pass and reduced input, and write the"
            + " bug report.")
final class InvestigateCommand extends CompilerCommand {
  @Mixin ReducerOptions reducer = new ReducerOptions();

  @Option(
      names = "--to",
      paramLabel = "TRACKER",
      description =
          "The tracker to write the report for; see inquest report --help. Default: the"
              + " compiler's own tracker.")
  @Nullable String to;

  @Override
  Wanted wanted() {
    return reducer.wanted(SearchResult.Space.OF_A_COMPILER);
  }

  @Override
  @Nullable Tracker tracker() {
    return to == null
        ? null
        : Trackers.named(to)
            .orElseThrow(
                () ->
                    new UserError("--to " + to + ": no such tracker. See inquest report --help."));
  }
}
