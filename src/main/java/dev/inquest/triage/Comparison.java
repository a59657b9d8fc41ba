package dev.inquest.triage;

import dev.inquest.model.Failure;
import dev.inquest.triage.signature.BugMatcher;
import dev.inquest.triage.signature.Fingerprint;

/**
 * Whether two failures are the same bug. Both "same" and "different" rest on evidence, which the
 * reason gives. How alike the stacks look plays no part; see {@link StackAlignment} for that.
 *
 * @param reason a sentence or two
 */
public record Comparison(Verdict verdict, String reason) {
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

  /** What the caller knows that the two runs have in common. */
  public enum Shared {
    /** Two reports. */
    NOTHING,
    /** One input and command, on another version, commit or kind of build. */
    INPUT,
    /** One binary, with other flags, a pass limit or a reduced input. */
    BUILD
  }

  /** Compares two reports. */
  public static Comparison of(Failure first, Failure second) {
    return of(first, second, Shared.NOTHING);
  }

  /**
   * In a search, {@code first} is the wanted failure and {@code second} is a probe's. The order
   * matters only for a failed link, which a search knows by the wanted failure's first symbol.
   */
  public static Comparison of(Failure first, Failure second, Shared shared) {
    return BugMatcher.of(Fingerprint.of(first), Fingerprint.of(second), shared);
  }

  public boolean isSame() {
    return verdict == Verdict.SAME;
  }

  public boolean isDifferent() {
    return verdict == Verdict.DIFFERENT;
  }
}
