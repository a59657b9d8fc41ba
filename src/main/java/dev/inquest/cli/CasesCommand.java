package dev.inquest.cli;

import dev.inquest.cases.CaseIndex;
import dev.inquest.cases.CaseSummary;
import dev.inquest.report.page.Printable;
import dev.inquest.workbench.Casebook;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "cases", description = "List the saved cases and their ids, newest first.")
final class CasesCommand extends Subcommand {
  @Parameters(
      paramLabel = "WORD",
      description =
          "List only cases with all these words in a title, message, function, tool or note.")
  List<String> words = List.of();

  @Override
  public Integer call() {
    CaseIndex index = new Casebook(terminal().folders()).index();
    index.refresh();
    index.problems().forEach(terminal()::complain);
    List<CaseSummary> matches = index.search(String.join(" ", words));
    if (matches.isEmpty()) {
      terminal()
          .err()
          .println(
              index.all().isEmpty() ? "No case is saved." : "No saved case has all those words.");
    }
    for (CaseSummary found : matches) {
      LocalDate day = LocalDate.ofInstant(found.created(), ZoneId.systemDefault());
      String message = found.message().isEmpty() ? "" : ": " + found.message();
      terminal()
          .out()
          .println(Printable.line(found.id() + "  " + day + "  " + found.title() + message));
    }
    return DONE;
  }
}
