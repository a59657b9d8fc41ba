package dev.inquest.triage.prose;

/** What a token is, or what the phrase that holds it means. */
public enum Cue {
  // The tokeniser gives these.
  WORD,
  /** A word with a capital that does not start the sentence. */
  NAME,
  /** Such as {@code 16.0}. */
  NUMBER,
  VERSION,
  FLAG,
  /** A commit, pull request or review. */
  CHANGE,

  /** Words that do not mean here what they usually do. */
  IDIOM,
  /** Separates two claims, as "but" does. */
  CONTRAST,
  /** A comma or "and", which may separate two claims or only the items of a list. */
  PAUSE,
  DOUBT,
  GUESS,
  NOT,
  TROUBLE,
  NO_SUCCESS,
  NO_FAILURE,
  /** "Fixes the crash in 18" does not say on which side of the fix 18 lies. */
  CURED,
  CURING_MOVE,
  FAILS,
  WORKS,

  INTRODUCES,
  /** Another product's version. */
  FOREIGN,
  LAST_GOOD,
  NO_CLAIM,

  WORKAROUND,
  REMOVED,
  APPLIES,
  FILLER,
  APPLIED,
  CURES,
  /** A flag that triggers the failure, in a sentence that also names a workaround. */
  SETS_OFF,

  ACCUSES,
  BLAMED,
  /** The good end of a search, or an end of a range. */
  AN_END,
  /** The search was for the fix, a revert did nothing, or the number is another report's. */
  EXCUSE,
  REVERTED,
  FIX,
  /** The failure no longer happens. */
  GONE,
  SEARCHED,
  INTRODUCED,
  /** How cargo-bisect-rustc gives its answer. */
  TOOL_RESULT
}
