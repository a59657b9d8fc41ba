package dev.inquest.bisect.suspects;

/** Something about a commit that makes it a likelier or less likely culprit. Most are 0 or 1. */
enum Trait {
  /** It changes neither source nor build files. */
  NO_CODE,
  /** The logarithm of how far it goes past a dozen source files, as a sweeping rename does. */
  SWEEPING,
  /** It adds a source file, which is often not in use yet. */
  ADDS_FILE,
  /** The logarithm of the size of the largest file that it changes. */
  LARGE_FILE,
  /** The logarithm of its message's length: subtle changes are explained. */
  LONG_MESSAGE,
  /** Its message says that it changes no behaviour. */
  TIDIES,
  /** Its subject says that it turns something on. */
  ENABLES,
  REVERTS,
  /** A later commit of the range puts all its source files back. */
  UNDONE,
  /** It changes a build file, and the failure is a failed link. */
  BUILD_FILE_FOR_LINK,
  /** It changes the code of a target that the failure names. */
  OWN_TARGET,
  /** It changes only targets' code, and the failure names other targets. */
  OTHER_TARGET,
  /** It changes only targets' code, and the failure names no target. */
  SOME_TARGET,
  /** The weight of the frames whose functions are younger than it. */
  BEFORE_FUNCTION;

  /** Whether it means nothing for a fix, which comes after the failure and is often a revert. */
  boolean isOnlyOfCulprits() {
    return this == REVERTS || this == UNDONE || this == BEFORE_FUNCTION;
  }
}
