package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.Rejections;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.search.Judgement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One recipe on every version.
 *
 * @param anchor the run that shows the issue's failure; null when none does
 */
record VersionTable(
    RecipeRunner runner,
    IssueMatcher matcher,
    IssueRecipe recipe,
    @Nullable VersionOutcome anchor) {
  /** Oldest first. Only what is not in the journal is run. */
  List<VersionOutcome> rows() {
    List<VersionOutcome> rows = runner.prober().each(runner.versions(recipe), this::row);
    return Rejections.weighed(anchor == null ? rows : withoutIsolatedCrashes(rows, anchor));
  }

  /**
   * A crash that cannot be compared counts as failing only if no passing version lies between it
   * and one that surely has the issue's failure. Otherwise it is as likely another bug, and must
   * not move the regression.
   */
  private List<VersionOutcome> withoutIsolatedCrashes(
      List<VersionOutcome> rows, VersionOutcome sure) {
    var judged = new ArrayList<VersionOutcome>();
    for (int from = 0, to = 1; from < rows.size(); from = to++) {
      while (to < rows.size() && rows.get(to).outcome() != Judgement.Outcome.PASSED) {
        to++;
      }
      List<VersionOutcome> stretch = rows.subList(from, to);
      boolean hasSureFailure =
          stretch.stream().anyMatch(row -> row.isBad() && !matcher.isDoubtful(row, sure));
      stretch.forEach(
          row ->
              judged.add(
                  hasSureFailure || !row.isBad()
                      ? row
                      : row.judged(row.judgement().as(Judgement.Outcome.CANNOT_TELL))));
    }
    return judged;
  }

  /** Whether an ordinary error is good is not decided here, since that needs the whole table. */
  VersionOutcome row(Toolchain version) {
    VersionOutcome row = matcher.judged(runner.row(recipe, version), anchor);
    return anchor == null ? row : runner.checked(recipe, row, anchor);
  }

  Compiler compiler() {
    return RecipeRunner.compiler(recipe);
  }
}
