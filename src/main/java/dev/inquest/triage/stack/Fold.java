package dev.inquest.triage.stack;

/**
 * Frames that a reader can pass over.
 *
 * @param from the index of the first
 * @param to the index after the last
 * @param label such as "7 frames of crash handling"
 */
public record Fold(Kind kind, int from, int to, String label) {
  public enum Kind {
    HANDLING,
    LIBRARY,
    START_UP,
    /** The repeats of a recursion; its first turn stays in view. */
    CYCLE
  }
}
