package dev.inquest.bisect;

import dev.inquest.model.Failure;
import dev.inquest.model.Probe.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What happened at one point of a search.
 *
 * @param failure the failure that was read from the output, if any
 */
public record Judgement(Outcome outcome, String reason, @Nullable Failure failure) {

  public enum Outcome {
    PASSED(Verdict.GOOD),
    /** The failure that is looked for. */
    FAILED(Verdict.BAD),
    OTHER_FAILURE(Verdict.SKIP),
    /** A failure that shows too little to say whether it is the same. */
    CANNOT_TELL(Verdict.SKIP),
    /** An ordinary error, such as a compiler's refusal of its input. */
    ERROR(Verdict.SKIP),
    BUILD_BROKEN(Verdict.SKIP),
    TIMED_OUT(Verdict.SKIP),
    KILLED(Verdict.SKIP),
    CANNOT_START(Verdict.SKIP),
    /** The test or the user said that this point cannot be judged. */
    UNTESTABLE(Verdict.SKIP);

    private final Verdict verdict;

    Outcome(Verdict verdict) {
      this.verdict = verdict;
    }
  }

  public static Judgement of(Outcome outcome, String reason) {
    return new Judgement(outcome, reason, null);
  }

  public static Judgement byHand(Verdict verdict) {
    Outcome outcome =
        switch (verdict) {
          case GOOD -> Outcome.PASSED;
          case BAD -> Outcome.FAILED;
          case SKIP -> Outcome.UNTESTABLE;
        };
    return of(outcome, "judged by hand");
  }

  public Verdict verdict() {
    return outcome.verdict;
  }

  public Judgement because(String newReason) {
    return new Judgement(outcome, newReason, failure);
  }
}
