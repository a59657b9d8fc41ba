package dev.inquest.model.search;

/**
 * One way in which the local command differs from the reported one.
 *
 * @param before empty for something added
 * @param after empty for something left out
 */
public record Change(Kind kind, String before, String after, String why) {
  /** The {@code before} of a held change that stops the command short of linking. */
  public static final String LINKING = "linking";

  public enum Kind {
    EDIT,
    /** Left out until the user allows it, by naming {@code before}. */
    HELD,
    /** Held at first, and now allowed. */
    ALLOWED
  }

  /** The {@code before} of a held change that keeps the command in the sandbox. */
  public static final String UNSANDBOXED = "running outside the sandbox";

  /** Whether what was held is a part of the command, and not a way to run it. */
  public static boolean isArgument(String held) {
    return !held.equals(LINKING) && !held.equals(UNSANDBOXED);
  }

  public static Change edit(String before, String after, String why) {
    return new Change(Kind.EDIT, before, after, why);
  }

  /** The change as one line. */
  public String text() {
    if (kind == Kind.HELD && before.equals(UNSANDBOXED)) {
      return "Kept in the sandbox: outside it, " + why;
    }
    String what =
        kind == Kind.ALLOWED
            ? "Allowed " + before
            : before.isEmpty()
                ? "Added " + after
                : after.isEmpty() ? "Left out " + before : "Changed " + before + " to " + after;
    return what + ": " + why;
  }
}
