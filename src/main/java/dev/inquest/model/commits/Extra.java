package dev.inquest.model.commits;

/** A choice that can also be made while a search runs, or before it is resumed. */
public enum Extra {
  /** Confirm the culprit with clean builds. It is the default unless verdicts are by hand. */
  CONFIRM,
  /** Skip that confirmation, and run each test once. */
  NO_CONFIRM,
  /** Make every build a clean build. */
  CLEAN,
  /** Probe every commit of a broken stretch that hides the culprit, not just a sample. */
  TRY_ALL,
  /** Look for the bad end's failure, if that is not the report's. */
  ADOPT,
  /** Count an ordinary error as good, though the plan did not. */
  ERRORS_PASS,
  /** Download a compiler's releases and nightlies, to narrow the range before any build. */
  FETCH
}
