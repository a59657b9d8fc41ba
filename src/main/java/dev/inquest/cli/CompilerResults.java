package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.report.Choices;
import dev.inquest.report.SearchJson;
import dev.inquest.report.search.Summary;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.workbench.Exports;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows a search on a compiler to its end, and prints what it found.
 *
 * @param tracker for the report of a whole investigation; null for the compiler's own
 */
record CompilerResults(Terminal terminal, OutputFormat format, @Nullable Tracker tracker) {
  /** Returns the exit status. {@code report} is what the failure was read from. */
  int follow(Investigations investigations, Search search, @Nullable Case report)
      throws IOException {
    try (var printer = RunPrinter.follow(search, terminal)) {
      if (Investigations.steps(search).equals(Space.OF_A_COMPILER)) {
        return followInvestigation(investigations, search, report, printer);
      }
      List<SearchResult> results = investigations.search(search);
      if (format == OutputFormat.TEXT) {
        for (SearchResult earlier : results.subList(0, results.size() - 1)) {
          printer.result(earlier, format);
        }
      }
      return printer.result(results.getLast(), format);
    }
  }

  /** For a search that ends with its first result, in the form that its {@code steps} call for. */
  int only(SearchResult result, List<Space> steps, RunPrinter printer) throws IOException {
    if (format == OutputFormat.JSON && steps.equals(Space.OF_A_COMPILER)) {
      SearchJson.write(List.of(result), terminal.out());
      return Subcommand.NO_SINGLE_ANSWER;
    }
    return printer.result(result, format);
  }

  private int followInvestigation(
      Investigations investigations, Search search, @Nullable Case report, RunPrinter printer)
      throws IOException {
    var results = new ArrayList<SearchResult>();
    Case saved =
        investigations.searchAndSave(
            search,
            report,
            result -> {
              results.add(result);
              printer.line(Summary.of(result));
            });
    Outcome last = results.getLast().outcome();
    boolean answered = last != Outcome.NOT_REPRODUCED && last != Outcome.STOPPED;
    if (format == OutputFormat.JSON) {
      SearchJson.write(results, terminal.out());
    } else if (answered) {
      var exports = new Exports(saved, Choices.SAFE, terminal.folders());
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
    printLocations(saved, results, printer);
    return answered ? Subcommand.DONE : Subcommand.NO_SINGLE_ANSWER;
  }

  private static void printLocations(Case subject, List<SearchResult> results, RunPrinter printer) {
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
