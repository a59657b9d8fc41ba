package dev.inquest.cli;

import dev.inquest.issue.Issue;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Download;
import dev.inquest.model.search.IssueListener;
import dev.inquest.model.search.RunEvent;
import dev.inquest.platform.UserError;
import dev.inquest.report.IssueReport;
import dev.inquest.report.page.Printable;
import dev.inquest.workbench.IssueBatch;
import dev.inquest.workbench.Reproductions;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.Workspace;
import java.util.List;

/**
 * Follows the issues of {@code reproduce} to their end, and prints what was found.
 *
 * @param comments whether to print comments instead of verdicts
 */
record IssueResults(Terminal terminal, OutputFormat format, boolean comments) {
  /** Returns the exit status. For a single issue, each step is shown. */
  int follow(IssueBatch issues, Search batch, boolean single) {
    try (var printer = RunPrinter.follow(batch, terminal)) {
      List<IssueReport> reports =
          issues.search(
              batch,
              new IssueBatch.Listener() {
                @Override
                public void started(String input, Issue issue, Search search) {
                  search.listen(
                      event -> {
                        if (single && event instanceof RunEvent.Activity activity) {
                          printer.status(activity.text());
                        }
                      });
                }

                @Override
                public void finished(IssueReport report) {
                  if (!single) {
                    printer.line(report.input() + ": " + report.headline());
                  }
                }

                @Override
                public boolean mayFetch(Download offer) {
                  return announce(printer, offer);
                }
              });
      return print(batch, reports);
    }
  }

  /** Resumes a batch, or one issue that the window or a batch started. */
  int resume(Search search) {
    Workspace workspace = terminal.workspace();
    var reproductions = new Reproductions(workspace, List.of());
    if (IssueBatch.owns(search)) {
      return follow(new IssueBatch(workspace, reproductions), search, false);
    }
    try (var printer = RunPrinter.follow(search, terminal)) {
      SearchResult result =
          reproductions.search(search, IssueListener.fetching(offer -> announce(printer, offer)));
      return print(
          search, List.of(new IssueBatch(workspace, reproductions).report(search.id(), result)));
    }
  }

  /** Always agrees, since the user passed --fetch. */
  private static boolean announce(RunPrinter printer, Download offer) {
    printer.line("Fetching " + offer.text());
    return true;
  }

  private int print(Search search, List<IssueReport> reports) {
    if (reports.size() == 1 && reports.getFirst().problem() != null) {
      throw new UserError(reports.getFirst().headline());
    } else if (format == OutputFormat.JSON) {
      IssueReport.writeJson(search.id(), reports, terminal.out());
    } else if (comments) {
      reports.forEach(
          report ->
              terminal
                  .out()
                  .print(
                      (reports.size() > 1 ? "==> " + Printable.line(report.input()) + " <==\n" : "")
                          + report.comment()));
    } else if (!reports.isEmpty()) {
      terminal
          .out()
          .print(reports.size() == 1 ? reports.getFirst().text() : IssueReport.table(reports));
    }
    terminal.out().flush();
    return reports.stream().anyMatch(report -> report.problem() != null)
        ? Subcommand.UNUSABLE
        : search.stopped() ? Subcommand.NO_SINGLE_ANSWER : Subcommand.DONE;
  }
}
