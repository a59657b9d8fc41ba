package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.cases.CaseStore;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.report.Choices;
import dev.inquest.report.SearchJson;
import dev.inquest.report.SearchText;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.workbench.Exports;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Investigations.Ending;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows a search on a compiler to its end, and prints what it found.
 *
 * @param tracker for the report of a whole investigation; null for the compiler's own
 */
record CompilerResults(Terminal terminal, OutputFormat format, @Nullable Tracker tracker) {
  private static final String CASE = "case";

  CompilerResults(Terminal terminal, OutputFormat format) {
    this(terminal, format, null);
  }

  /** Returns the exit status. {@code report} is what the failure was read from. */
  int follow(Investigations investigations, Run run, @Nullable Case report) throws IOException {
    boolean whole = Investigations.steps(run).equals(Plan.ALL_STEPS);
    try (var printer = RunPrinter.follow(run, terminal)) {
      Ending ending =
          investigations.search(
              run,
              result -> {
                if (whole) {
                  printer.line(result.summary());
                }
              });
      if (whole) {
        report(save(investigations, run, report, ending), ending, printer);
        return ending.answered() ? Subcommand.DONE : Subcommand.NO_SINGLE_ANSWER;
      }
      SearchResult last = ending.results().getLast();
      if (format == OutputFormat.JSON) {
        SearchJson.write(last, terminal.out());
      } else {
        ending.results().forEach(result -> terminal.out().print(SearchText.of(result)));
      }
      return last.outcome() == SearchResult.Outcome.FOUND
          ? Subcommand.DONE
          : Subcommand.NO_SINGLE_ANSWER;
    }
  }

  /** A run that is resumed goes into the case that it began. */
  private Case save(Investigations investigations, Run run, @Nullable Case report, Ending ending) {
    var store = new CaseStore(terminal.folders());
    Case earlier = run.recall(CASE, String.class).filter(store::has).map(store::load).orElse(null);
    Case subject =
        earlier != null
            ? earlier
            : report != null ? report : Case.create("Not reproduced", List.of(), Analysis.EMPTY);
    run.remember(CASE, subject.id());
    return store.save(investigations.record(subject, ending), earlier);
  }

  private void report(Case subject, Ending ending, RunPrinter printer) throws IOException {
    var exports = new Exports(subject, Choices.SAFE);
    if (format == OutputFormat.JSON) {
      SearchJson.write(ending.results(), terminal.out());
    } else if (ending.answered()) {
      terminal
          .out()
          .write(
              exports
                  .report(tracker == null ? exports.suitedTracker() : tracker)
                  .text()
                  .getBytes(UTF_8));
    } else {
      terminal.out().print(SearchText.of(ending.results().getLast()));
    }
    ending.results().stream()
        .filter(result -> result.reduced() != null)
        .forEach(result -> printer.line("The reduced input is " + result.reduced()));
    if (!Exports.outsideFiles(subject).isEmpty()) {
      printer.line(
          "The report leaves out the reduced input, which may hold text of: "
              + String.join(", ", Exports.outsideFiles(subject)));
    }
    printer.line(
        "Saved as a case. For the report in other forms: inquest report "
            + subject.id()
            + " --to FORMAT");
  }
}
