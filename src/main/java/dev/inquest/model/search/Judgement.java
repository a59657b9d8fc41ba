package dev.inquest.model.search;

import dev.inquest.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * An oracle's verdict on one probe, with its reason.
 *
 * @param detail the failure or first error in one line; may be empty
 * @param failure the failure that was read from the output, if any
 */
public record Judgement(Outcome outcome, String detail, @Nullable Failure failure) {
  private static final String BY_HAND = "judged by hand";

  public enum Outcome {
    PASSED(Verdict.GOOD, "passes"),
    /** The failure that is looked for. */
    FAILED(Verdict.BAD, "fails"),
    OTHER_FAILURE(Verdict.SKIP, "another failure"),
    /** A failure that shows too little to say whether it is the same. */
    CANNOT_TELL(Verdict.SKIP, "perhaps the same failure"),
    /** An ordinary error, which may have come before the failure could. */
    ERROR(Verdict.SKIP, "gives an error"),
    /** An ordinary error that is the right answer to an invalid input. */
    CLEAN_ERROR(Verdict.GOOD, "gives an error and does not crash"),
    /** This version lacks an option, intrinsic or feature that the input uses. */
    NOT_APPLICABLE(Verdict.SKIP, "not applicable"),
    BUILD_BROKEN(Verdict.SKIP, "the build failed"),
    TIMED_OUT(Verdict.SKIP, "timed out"),
    KILLED(Verdict.SKIP, "killed, probably for lack of memory"),
    CANNOT_START(Verdict.SKIP, "could not start"),
    /** The test or the user said that this point cannot be judged. */
    UNTESTABLE(Verdict.SKIP, "not judged");

    private final Verdict verdict;
    private final String words;

    Outcome(Verdict verdict, String words) {
      this.verdict = verdict;
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  public static Judgement of(Outcome outcome) {
    return of(outcome, "");
  }

  public static Judgement of(Outcome outcome, String detail) {
    return new Judgement(outcome, detail, null);
  }

  public static Judgement byHand(Verdict verdict) {
    Outcome outcome =
        switch (verdict) {
          case GOOD -> Outcome.PASSED;
          case BAD -> Outcome.FAILED;
          case SKIP -> Outcome.UNTESTABLE;
        };
    return of(outcome, BY_HAND);
  }

  public Verdict verdict() {
    return outcome.verdict;
  }

  /** The outcome and its detail, for a reader. */
  public String reason() {
    return detail.isEmpty() ? outcome.words : outcome.words + ": " + detail;
  }

  public Judgement as(Outcome other) {
    return new Judgement(other, detail, failure);
  }

  /** With a remark after its detail, such as "run 3". */
  public Judgement noting(String remark) {
    return new Judgement(
        outcome, detail.isEmpty() ? remark : detail + " (" + remark + ")", failure);
  }
}
