package dev.inquest.triage.signature;

import dev.inquest.triage.Comparison;
import dev.inquest.triage.Comparison.Verdict;

/** Short ways to state a verdict with its reason. */
final class Verdicts {
  private Verdicts() {}

  static Comparison same(String reason) {
    return new Comparison(Verdict.SAME, reason);
  }

  static Comparison different(String reason) {
    return new Comparison(Verdict.DIFFERENT, reason);
  }

  static Comparison cannotTell(String reason) {
    return new Comparison(Verdict.CANNOT_TELL, reason);
  }

  /** The same verdict, with a sentence before its reason. */
  static Comparison prefixed(String sentence, Comparison comparison) {
    return new Comparison(comparison.verdict(), sentence + " " + comparison.reason());
  }
}
