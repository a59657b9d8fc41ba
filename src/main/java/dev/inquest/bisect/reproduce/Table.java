package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.Rejections;
import dev.inquest.bisect.compiler.versions.Row;
import dev.inquest.issue.IssueRecipe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One recipe on every version.
 *
 * @param anchor the run that shows the issue's failure; null when none does
 */
record Table(Trials trials, Wanted wanted, IssueRecipe recipe, @Nullable Row anchor) {
  /** Oldest first. Only what is not in the journal is run. */
  List<Row> rows() {
    return Rejections.weighed(trials.prober().each(trials.versions(recipe), this::row));
  }

  /** An ordinary error is not weighed yet, since that takes the whole table. */
  Row row(Toolchain version) {
    Row row = wanted.judged(trials.row(recipe, version), anchor);
    return anchor == null ? row : trials.checked(recipe, row, anchor);
  }

  Compiler compiler() {
    return Trials.compiler(recipe);
  }
}
