package dev.inquest.cli;

import dev.inquest.bisect.Run;
import dev.inquest.model.search.Verdict;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest bisect resume}. */
@Command(
    name = "resume",
    sortOptions = false,
    description = "Go on with a search after a stop or a kill. No finished probe is repeated.")
final class ResumeCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", description = "The id that the search printed, or 'last'.")
  String id = "";

  @Option(names = "--undo", paramLabel = "REV", description = "First take back a commit's verdict.")
  List<String> undo = List.of();

  @Option(
      names = "--mark",
      paramLabel = "REV=good|bad|skip",
      description = "First judge a commit by hand.")
  Map<String, Verdict> marks = Map.of();

  @Mixin CommitSearchOptions shared = new CommitSearchOptions();

  @Override
  public Integer call() throws IOException {
    try (Run run = new Bisections(terminal().workspace()).open(id)) {
      undo.forEach(revision -> Bisections.undo(run, revision));
      marks.forEach((revision, verdict) -> Bisections.mark(run, revision, verdict));
      if (!new Search(run).isOverCommits()) {
        var investigations = new Investigations(terminal().workspace(), List.of());
        return new CompilerResults(terminal(), shared.format, null)
            .follow(investigations, new Search(run), null);
      }
      shared.extras().forEach(extra -> extra.turnOn(run));
      return shared.results(terminal()).follow(run);
    }
  }
}
