package dev.inquest.report.plain;

import dev.inquest.triage.stack.Fold;

/** How much of a failure is spelled out. */
public enum Detail {
  /** For a terminal: short names, and only the frames that matter. */
  GLANCE,
  /** For a maintainer: every frame but the repeats of a recursion. */
  REPORT,
  ALL;

  boolean folds(Fold fold) {
    return this == GLANCE || (this == REPORT && fold.kind() == Fold.Kind.CYCLE);
  }
}
