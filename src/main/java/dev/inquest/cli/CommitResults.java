package dev.inquest.cli;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitSearch;
import dev.inquest.bisect.commits.Extra;
import dev.inquest.bisect.commits.Standing;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Suspect;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a search over commits to its end, and prints what it found.
 *
 * @param log where to write a log for git bisect replay
 */
record CommitResults(Terminal terminal, OutputFormat format, @Nullable Path log) {
  private static final int SUSPECTS_SHOWN = 5;

  /** Returns the exit status. */
  int follow(Run run) throws IOException {
    var bisections = new Bisections(terminal.workspace());
    try (var printer = RunPrinter.follow(new Search(run), terminal)) {
      SearchResult result;
      try {
        result = bisections.search(run, showingSuspects(printer));
      } catch (CommitSearch.Halted halted) {
        if (format == OutputFormat.JSON) {
          printer.result(halted.result(), format);
        }
        printer.line("inquest: " + halted.getMessage());
        printer.line("When that is mended, go on with: inquest bisect resume " + run.id());
        return Subcommand.UNUSABLE;
      }
      int status = printer.result(result, format);
      for (Extra extra : Bisections.worthOffering(run, result)) {
        printer.line(
            (extra == Extra.CONFIRM ? "To confirm it with clean builds: " : "To probe the rest: ")
                + "inquest bisect resume "
                + run.id()
                + (extra == Extra.CONFIRM ? " --confirm" : " --try-all"));
      }
      if (log != null && !bisections.exportLog(result, log)) {
        printer.line("No log was written, since the search did not get past its ends.");
      }
      return status;
    }
  }

  /** Lists the likeliest commits whenever they have changed. */
  private static Consumer<Standing> showingSuspects(RunPrinter printer) {
    var shown = new AtomicReference<List<Suspect>>(List.of());
    return standing -> {
      List<Suspect> suspects = standing.ranking().suspects();
      if (!suspects.equals(shown.getAndSet(suspects)) && !suspects.isEmpty()) {
        printer.line("Suspects:");
        suspects.stream()
            .limit(SUSPECTS_SHOWN)
            .flatMap(s -> lines(s).stream())
            .forEach(printer::line);
      }
    };
  }

  static List<String> lines(Suspect suspect) {
    return List.of(
        "  %3d%%  %s  %s"
            .formatted(
                Math.round(100 * suspect.chance()),
                suspect.commit().shortHash(),
                suspect.commit().subject()),
        "        " + suspect.reason());
  }
}
