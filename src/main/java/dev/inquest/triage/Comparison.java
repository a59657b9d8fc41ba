package dev.inquest.triage;

import dev.inquest.model.Failure;
import dev.inquest.triage.signature.Fingerprint;
import dev.inquest.triage.signature.Match;

/**
 * Whether two failures are the same bug. It sees more than their signatures do: it can match a
 * stack that has names with one that has none.
 *
 * @param reason a sentence or two
 * @param similarity of the stacks, from 0 to 1; it plays no part in the verdict
 */
public record Comparison(Verdict verdict, String reason, double similarity) {
  public enum Verdict {
    SAME("Same bug"),
    DIFFERENT("Different bugs"),
    CANNOT_TELL("Cannot tell");

    private final String title;

    Verdict(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  public static Comparison of(Failure first, Failure second) {
    var match = Match.of(Fingerprint.of(first), Fingerprint.of(second));
    return new Comparison(
        Verdict.valueOf(match.answer().name()),
        match.reason(),
        StackAlignment.of(first, second).similarity());
  }
}
