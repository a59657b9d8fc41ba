package dev.inquest.cli;

import dev.inquest.model.search.Verdict;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.InstalledCompilers;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.IssueBatch;
import dev.inquest.workbench.Reproductions;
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
    description = "Continue a search that was stopped or killed, without repeating finished tests.")
final class ResumeCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", description = "The id that the search printed, or 'last'.")
  String id = "";

  @Option(
      names = "--undo",
      paramLabel = "REV",
      description = "Discard a commit's verdict before continuing.")
  List<String> undo = List.of();

  @Option(
      names = "--mark",
      paramLabel = "REV=good|bad|skip",
      description = "Set a commit's verdict before continuing.")
  Map<String, Verdict> marks = Map.of();

  @Option(
      names = "--adopt",
      description = "Look for the failure of the first run instead of the reported one.")
  boolean adopt;

  @Option(
      names = "--errors-pass",
      description = "Count an ordinary error as good instead of skipping the commit.")
  boolean errorsPass;

  @Mixin CommitSearchOptions shared = new CommitSearchOptions();

  @Override
  public Integer call() throws IOException {
    try (Search search = Search.open(terminal().workspace(), id)) {
      undo.forEach(revision -> Bisections.undo(search, revision));
      marks.forEach((revision, verdict) -> Bisections.mark(search, revision, verdict));
      if (IssueBatch.owns(search) || Reproductions.owns(search)) {
        return new IssueResults(terminal(), shared.format, false).resume(search);
      } else if (!search.isOverCommits()) {
        if (adopt) {
          Investigations.adopt(search);
        }
        var investigations =
            new Investigations(new InstalledCompilers(terminal().workspace(), List.of()));
        return new CompilerResults(terminal(), shared.format, null)
            .follow(investigations, search, null);
      }
      Bisections.choose(search, shared.extras(adopt, errorsPass));
      return shared.results(terminal()).follow(search);
    }
  }
}
