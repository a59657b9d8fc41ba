package dev.inquest.text.frames;

import dev.inquest.model.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A line that reads as a frame.
 *
 * @param number as printed, or {@link #UNNUMBERED}
 * @param numbering the marks around the number, such as {@code #} or {@code []}
 * @param endsInName whether nothing follows the name, so that a cut may have shortened it
 * @param hasExtraWords whether some words are part of no field
 * @param buildId of the frame's module, when the line gives it
 * @param callerAddress WinDbg prints each frame's address on the line of the frame before
 */
public record FrameLine(
    FrameFormat format,
    int number,
    String numbering,
    Frame frame,
    Certainty certainty,
    boolean endsInName,
    boolean hasExtraWords,
    @Nullable String buildId,
    @Nullable Long callerAddress) {
  public static final int UNNUMBERED = -1;

  /** How sure it is that the line is a frame. */
  public enum Certainty {
    /** Counts only among other frames, or under a line that announces a stack. */
    WEAK,
    /** Counts if a second such line follows. */
    LIKELY,
    SURE
  }

  public boolean isNumbered() {
    return number != UNNUMBERED;
  }

  public boolean isWeak() {
    return certainty == Certainty.WEAK;
  }
}
