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
record Table(Trials trials, Wanted wanted, IssueRecipe recipe, @Nullable VersionOutcome anchor) {
  /** Oldest first. Only what is not in the journal is run. */
  List<VersionOutcome> rows() {
    List<VersionOutcome> rows = trials.prober().each(trials.versions(recipe), this::row);
    return Rejections.weighed(anchor == null ? rows : withoutStrays(rows, anchor));
  }

  /**
   * A crash that cannot be compared counts only beside one that is surely the issue's. Beyond a
   * version that passes, it is as likely to be another bug, and must not move the regression.
   */
  private List<VersionOutcome> withoutStrays(List<VersionOutcome> rows, VersionOutcome sure) {
    var judged = new ArrayList<VersionOutcome>();
    for (int from = 0, to = 1; from < rows.size(); from = to++) {
      while (to < rows.size() && rows.get(to).outcome() != Judgement.Outcome.PASSED) {
        to++;
      }
      List<VersionOutcome> stretch = rows.subList(from, to);
      boolean vouched =
          stretch.stream().anyMatch(row -> row.isBad() && !wanted.isDoubtful(row, sure));
      stretch.forEach(
          row ->
              judged.add(
                  vouched || !row.isBad()
                      ? row
                      : row.judged(row.judgement().as(Judgement.Outcome.CANNOT_TELL))));
    }
    return judged;
  }

  /** An ordinary error is not weighed yet, since that takes the whole table. */
  VersionOutcome row(Toolchain version) {
    VersionOutcome row = wanted.judged(trials.row(recipe, version), anchor);
    return anchor == null ? row : trials.checked(recipe, row, anchor);
  }

  Compiler compiler() {
    return Trials.compiler(recipe);
  }
}
