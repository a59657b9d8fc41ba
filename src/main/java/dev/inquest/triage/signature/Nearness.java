package dev.inquest.triage.signature;

import static dev.inquest.triage.signature.Verdicts.cannotTell;
import static dev.inquest.triage.signature.Verdicts.different;
import static dev.inquest.triage.signature.Verdicts.same;

import dev.inquest.triage.Comparison;

/** How close the places of two failures are known to be, and what shows it. */
record Nearness(Level level, String reason) {
  enum Level {
    /** One instruction or one statement, even if its line has moved. */
    SAME_STATEMENT,
    /** One function, and nothing suggests two statements. */
    SAME_FUNCTION,
    /** One pass at work on one part of the input. No frames say more. */
    SAME_STEP,
    /** There is no evidence either way. */
    UNKNOWN,
    /** One function, at two lines or addresses that may or may not be one statement. */
    SOME_STATEMENT,
    /** Some evidence is for one place, and some against. */
    DOUBTFUL,
    /** Two statements of one function. */
    OTHER_STATEMENT,
    /** Two functions, files or passes. */
    ELSEWHERE;

    Nearness because(String reason) {
      return new Nearness(this, reason);
    }
  }

  boolean is(Level wanted) {
    return level == wanted;
  }

  boolean isSame() {
    return is(Level.SAME_STATEMENT) || is(Level.SAME_FUNCTION) || is(Level.SAME_STEP);
  }

  boolean isApart() {
    return is(Level.OTHER_STATEMENT) || is(Level.ELSEWHERE);
  }

  boolean isInOneFunction() {
    return is(Level.SAME_STATEMENT)
        || is(Level.SAME_FUNCTION)
        || is(Level.SOME_STATEMENT)
        || is(Level.OTHER_STATEMENT);
  }

  /** The verdict when the place is all that there is to go by. */
  Comparison verdict() {
    return isSame() ? same(reason) : isApart() ? different(reason) : cannotTell(reason);
  }
}
