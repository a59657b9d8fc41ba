package dev.inquest.cli;

import dev.inquest.bisect.compiler.Plan;
import java.io.IOException;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code inquest investigate}. */
@Command(
    name = "investigate",
    sortOptions = false,
    abbreviateSynopsis = true,
    showEndOfOptionsDelimiterInUsageHelp = true,
    description =
        "Find the versions, flags, pass and smallest input of a compiler's failure, and write the"
            + " report.")
final class InvestigateCommand extends CompilerCommand {
  @Mixin ReducerOptions reducer = new ReducerOptions();

  @Override
  public Integer call() throws IOException {
    int seconds = Objects.requireNonNullElse(reducer.seconds, Plan.Limits.USUAL_REDUCER_SECONDS);
    return run(
        new Search(Plan.ALL_STEPS, null, reducer.good, seconds),
        new CompilerResults(terminal(), format));
  }
}
