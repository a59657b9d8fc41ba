package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.cases.CaseStore;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.report.Choices;
import dev.inquest.report.SearchJson;
import dev.inquest.report.search.Summary;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.workbench.Exports;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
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
    try (var printer = RunPrinter.follow(new Search(run), terminal)) {
      if (Investigations.steps(run).equals(Plan.ALL_STEPS)) {
        return followWhole(investigations, run, report, printer);
      }
      List<SearchResult> results = investigations.search(run, _ -> {});
      if (format == OutputFormat.TEXT) {
        for (SearchResult earlier : results.subList(0, results.size() - 1)) {
          printer.result(earlier, format);
        }
      }
      return printer.result(results.getLast(), format);
    }
  }

  /** The case is saved after each step, and a run that is resumed goes on in it. */
  private int followWhole(
      Investigations investigations, Run run, @Nullable Case report, RunPrinter printer)
      throws IOException {
    var store = new CaseStore(terminal.folders());
    Case fresh = report != null ? report : Case.create("Not reproduced", List.of(), Analysis.EMPTY);
    var saved =
        new AtomicReference<>(
            run.recall(CASE, String.class)
                .filter(store::has)
                .map(store::load)
                .orElseGet(() -> store.save(fresh, null)));
    run.remember(CASE, saved.get().id());
    List<SearchResult> results =
        investigations.search(
            run,
            saved.get(),
            change -> saved.set(store.save(change.apply(saved.get()), saved.get())),
            result -> printer.line(Summary.of(result)));
    Outcome last = results.getLast().outcome();
    boolean answered = last != Outcome.NOT_REPRODUCED && last != Outcome.STOPPED;
    if (format == OutputFormat.JSON) {
      SearchJson.write(results, terminal.out());
    } else if (answered) {
      var exports = new Exports(saved.get(), Choices.SAFE);
      terminal
          .out()
          .write(
              exports
                  .report(tracker == null ? exports.suitedTracker() : tracker)
                  .text()
                  .getBytes(UTF_8));
    } else {
      printer.result(results.getLast(), format);
    }
    sayWhere(saved.get(), results, printer);
    return answered ? Subcommand.DONE : Subcommand.NO_SINGLE_ANSWER;
  }

  private static void sayWhere(Case subject, List<SearchResult> results, RunPrinter printer) {
    results.stream()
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
