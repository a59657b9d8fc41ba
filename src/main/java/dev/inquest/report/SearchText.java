package dev.inquest.report;

import dev.inquest.command.CommandLines;
import dev.inquest.model.Commit;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.report.page.PlainText;
import dev.inquest.report.page.Printable;
import dev.inquest.report.search.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code bisect} prints when it ends. */
public final class SearchText {
  private static final int MOST_CANDIDATES = 20;

  private SearchText() {}

  public static String of(SearchResult result) {
    var lines = new ArrayList<String>();
    Summary.of(result).lines().forEach(line -> lines.add(PlainText.wrap("", "", line)));
    lines.add("");
    if (result.space() == SearchResult.Space.TOOLCHAINS) {
      int width = result.probes().stream().mapToInt(p -> p.point().length()).max().orElse(0) + 2;
      result
          .probes()
          .forEach(probe -> lines.add(row(probe.point(), width, probe.judgement().reason())));
      lines.add("");
    }
    List<String> candidates =
        result.commits().isEmpty()
            ? result.candidates()
            : result.commits().stream().map(SearchText::describe).toList();
    String label =
        result.outcome() == SearchResult.Outcome.FOUND && !result.isProvisional()
            ? "Culprit"
            : "Candidate";
    candidates.stream().limit(MOST_CANDIDATES).forEach(line -> lines.add(row(label, line)));
    if (candidates.size() > MOST_CANDIDATES) {
      lines.add(row("", "... " + (candidates.size() - MOST_CANDIDATES) + " more"));
    }
    if (result.command() != null) {
      lines.add(row("Command", CommandLines.display(result.command())));
    }
    if (result.reduced() != null) {
      lines.add(row("Reduced", result.reduced()));
    }
    for (var artifact : result.artifacts()) {
      if (!artifact.path().equals(result.reduced())) {
        lines.add(row("File", artifact.path() + " (" + artifact.title() + ")"));
      }
    }
    int probes = result.probes().size();
    double seconds = result.probes().stream().mapToDouble(ProbeResult::seconds).sum();
    String work =
        String.format(
            Locale.ROOT, "%d %s, %.1f s", probes, probes == 1 ? "probe" : "probes", seconds);
    lines.add(row("Run", result.run() + " (" + work + ")"));
    return String.join("\n", lines) + "\n";
  }

  private static String describe(Commit commit) {
    String day = commit.time().toString().substring(0, "2000-01-01".length());
    return "%s %s (%s, %s)".formatted(commit.hash(), commit.subject(), commit.author(), day);
  }

  private static String row(String label, String value) {
    return row(label, 11, value);
  }

  private static String row(String label, int width, String value) {
    return Printable.line("  " + label + " ".repeat(width - label.length()) + value);
  }
}
