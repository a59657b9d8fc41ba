package dev.inquest.ui.findings;

import dev.inquest.model.Finding;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.report.search.IssueWords;
import dev.inquest.report.search.Summary;
import dev.inquest.ui.shell.Action;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What stands under a finding: its advice, until a search has answered it.
 *
 * @param action the id of the action that follows the advice, if there is one
 */
record NextStep(String text, @Nullable String action, String button) {
  static NextStep of(Finding finding, List<SearchResult> results) {
    Set<String> keys = finding.values().keySet();
    if (keys.contains(Finding.SUSPECT_COMMIT) || keys.contains(Finding.GOOD_VERSION)) {
      return answer(Space.COMMITS, results)
          .orElse(new NextStep(finding.nextStep(), Action.BISECT_COMMITS, "Bisect…"));
    } else if (keys.contains(Finding.BAD_VERSION)) {
      return answer(Space.TOOLCHAINS, results).orElse(new NextStep(finding.nextStep(), null, ""));
    }
    return switch (finding.id()) {
      case "unsymbolicated" -> new NextStep(finding.nextStep(), Action.SYMBOLS, "Add Symbols…");
      case "verifier", "function-made-by-pass" ->
          answer(Space.PASSES, results)
              .orElse(new NextStep(finding.nextStep(), Action.INVESTIGATE, "Find the Pass…"));
      default -> new NextStep(finding.nextStep(), null, "");
    };
  }

  private static Optional<NextStep> answer(Space space, List<SearchResult> results) {
    return results.reversed().stream()
        .filter(result -> result.space() == space && result.outcome() == SearchResult.Outcome.FOUND)
        .findFirst()
        .map(
            result ->
                result.conclusion(IssueVerdict.class).isPresent()
                    ? IssueWords.headline(result) + "."
                    : Summary.answer(result))
        .map(text -> new NextStep(text, null, ""));
  }
}
