package dev.inquest.cli;

import dev.inquest.model.SearchResult;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.commits.Standing;
import dev.inquest.model.search.Suspect;
import dev.inquest.report.search.Summary;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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
  int follow(Search search) throws IOException {
    var bisections = new Bisections(terminal.workspace());
    String resume = "inquest bisect resume " + search.id();
    try (var printer = RunPrinter.follow(search, terminal)) {
      SearchResult result = bisections.search(search, printChanges(printer, resume));
      if (Bisections.needsMending(result)) {
        if (format == OutputFormat.JSON) {
          printer.result(result, format);
        }
        printer.line("inquest: " + Summary.of(result));
        printer.line("Fix that, then resume with:  " + resume);
        Bisections.worthOffering(search, result).ifPresent(e -> printer.line(offer(e, resume)));
        return Subcommand.UNUSABLE;
      }
      int status = printer.result(result, format);
      Bisections.worthOffering(search, result).ifPresent(e -> printer.line(offer(e, resume)));
      if (log != null && !bisections.exportLog(result, log)) {
        printer.line("No log was written: the search stopped before both ends were verified.");
      }
      return status;
    }
  }

  private static String offer(Extra extra, String resume) {
    String purpose =
        switch (extra) {
          case CONFIRM -> "confirm it";
          case NO_CONFIRM -> "accept it unconfirmed";

          case ADOPT -> "search for the bad end's failure";
          case ERRORS_PASS -> "count that error as good";
          default -> "test the remaining commits";
        };
    return "To "
        + purpose
        + ": "
        + resume
        + " --"
        + extra.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Lists the likeliest commits whenever they have changed, and a provisional culprit at once. */
  private static Consumer<Standing> printChanges(RunPrinter printer, String resume) {
    var shown = new AtomicReference<List<Suspect>>(List.of());
    return standing -> {
      List<Suspect> suspects = standing.suspects();
      if (!suspects.equals(shown.getAndSet(suspects)) && !suspects.isEmpty()) {
        printer.line("Suspects:");
        suspects.stream()
            .limit(SUSPECTS_SHOWN)
            .flatMap(s -> lines(s).stream())
            .forEach(printer::line);
      }
      if (standing.provisional() != null) {
        printer.line(Summary.of(standing.provisional()));
        printer.line("You can press Ctrl-C now, and confirm it later with: " + resume);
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
