package dev.inquest.bisect.compiler.probing;

import dev.inquest.bisect.Judge;
import dev.inquest.bisect.Judgement;
import dev.inquest.bisect.Judgement.Outcome;
import dev.inquest.model.Failure;
import dev.inquest.platform.Exit;
import dev.inquest.triage.Comparison;
import org.jspecify.annotations.Nullable;

/** What a search looks for. */
public sealed interface Symptom {
  /** Whatever goes wrong: there is nothing to compare with yet. */
  record Any() implements Symptom {}

  /** Nothing: no failure is the wanted one. */
  record None() implements Symptom {}

  record Hang() implements Symptom {}

  /**
   * @param sameBuild whether it came from the very program that is probed, so that even a crash
   *     that tells little can be known again by its signature
   */
  record Crash(Failure failure, boolean sameBuild) implements Symptom {}

  /** To look for what a bad probe showed, in the same program. */
  static Symptom shownBy(Judgement judgement) {
    return judgement.failure() == null ? new Hang() : new Crash(judgement.failure(), true);
  }

  default String describe() {
    return this instanceof Crash crash ? Judge.describe(crash.failure()) : "the hang";
  }

  default boolean hasSignalOf(@Nullable Failure other) {
    String signal = other == null ? null : other.details().get(Failure.SIGNAL);
    return signal != null
        && this instanceof Crash crash
        && signal.equals(crash.failure().details().get(Failure.SIGNAL));
  }

  default Judgement judge(Exit exit) {
    Judgement first = Judge.bySignature(exit, this instanceof Crash crash ? crash.failure() : null);
    Failure seen = first.failure();
    if (first.outcome() == Outcome.TIMED_OUT) {
      boolean wanted = this instanceof Hang || this instanceof Any;
      return Judgement.of(
          wanted ? Outcome.FAILED : Outcome.TIMED_OUT,
          "hangs: no end after " + Math.round(exit.seconds()) + " s");
    }
    if (seen == null) {
      return switch (first.outcome()) {
        case PASSED -> first.because("passes");
        case ERROR ->
            first.because(
                "rejects the input: " + first.reason().replaceFirst("^exit status 1: ", ""));
        default -> first;
      };
    }
    return judge(seen);
  }

  default Judgement judge(Failure seen) {
    Outcome outcome = outcome(seen);
    String kind =
        switch (outcome) {
          case FAILED -> this instanceof Any ? "fails: " : "same failure: ";
          case CANNOT_TELL -> "perhaps the same failure: ";
          default -> "another failure: ";
        };
    return new Judgement(outcome, kind + Judge.describe(seen), seen);
  }

  private Outcome outcome(Failure seen) {
    if (!(this instanceof Crash(Failure wanted, boolean sameBuild))) {
      return this instanceof Any ? Outcome.FAILED : Outcome.OTHER_FAILURE;
    }
    return switch (Comparison.of(wanted, seen).verdict()) {
      case SAME -> Outcome.FAILED;
      case DIFFERENT -> Outcome.OTHER_FAILURE;
      case CANNOT_TELL ->
          sameBuild && seen.signature().equals(wanted.signature())
              ? Outcome.FAILED
              : Outcome.CANNOT_TELL;
    };
  }
}
