package dev.inquest.cli;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitSearch;
import dev.inquest.bisect.commits.Extra;
import dev.inquest.bisect.suspects.Suspect;
import dev.inquest.model.SearchResult;
import dev.inquest.report.SearchJson;
import dev.inquest.report.SearchText;
import dev.inquest.workbench.Bisections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code bisect commits} and {@code bisect resume} share: some options, and the search. */
final class CommitSearchOptions {
  private static final int SUSPECTS_SHOWN = 5;

  @Option(
      names = "--confirm",
      description = "Build the culprit and its parent again, from nothing.")
  boolean confirm;

  @Option(names = "--clean", description = "Build every probe from nothing.")
  boolean clean;

  @Option(
      names = "--try-all",
      description = "Probe every commit of a broken stretch that hides the culprit.")
  boolean tryAll;

  @Option(names = "--log", paramLabel = "FILE", description = "Write a log for git bisect replay.")
  @Nullable Path log;

  @Option(names = "--format", paramLabel = "text|json", description = "How to print the result.")
  OutputFormat format = OutputFormat.TEXT;

  Set<Extra> extras() {
    var extras = EnumSet.noneOf(Extra.class);
    if (confirm) {
      extras.add(Extra.CONFIRM);
    }
    if (clean) {
      extras.add(Extra.CLEAN);
    }
    if (tryAll) {
      extras.add(Extra.TRY_ALL);
    }
    return extras;
  }

  /** Returns the exit status. */
  int search(Run run, Terminal terminal) throws IOException {
    var bisections = new Bisections(terminal.workspace());
    try (var printer = RunPrinter.follow(run, terminal)) {
      var shown = new AtomicReference<List<Suspect>>(List.of());
      SearchResult result;
      try {
        result =
            bisections.search(
                run,
                standing -> {
                  List<Suspect> suspects = standing.ranking().suspects();
                  if (!suspects.equals(shown.getAndSet(suspects)) && !suspects.isEmpty()) {
                    printer.line("Suspects:");
                    suspects.stream()
                        .limit(SUSPECTS_SHOWN)
                        .flatMap(s -> lines(s).stream())
                        .forEach(printer::line);
                  }
                });
      } catch (CommitSearch.Halted halted) {
        if (format == OutputFormat.JSON) {
          SearchJson.write(halted.result(), terminal.out());
        }
        printer.line("inquest: " + halted.getMessage());
        printer.line("When that is mended, go on with: inquest bisect resume " + run.id());
        return Subcommand.UNUSABLE;
      }
      if (format == OutputFormat.JSON) {
        SearchJson.write(result, terminal.out());
      } else {
        terminal.out().print(SearchText.of(result));
      }
      terminal.out().flush();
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
      return result.outcome() == SearchResult.Outcome.FOUND
          ? Subcommand.DONE
          : Subcommand.NO_SINGLE_ANSWER;
    }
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
