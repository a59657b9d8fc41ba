package dev.inquest.text.frames;

import dev.inquest.model.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A line that reads as a frame.
 *
 * @param number as printed, or {@link #UNNUMBERED}
 * @param buildId of the frame's module, when the line gives it
 * @param callerAddress WinDbg prints each frame's address on the line of the frame before
 */
public record FrameLine(
    Layout layout,
    int number,
    Frame frame,
    Certainty certainty,
    @Nullable String buildId,
    @Nullable Long callerAddress) {
  public static final int UNNUMBERED = -1;

  /** How much more it takes to believe that the line is a frame. */
  public enum Certainty {
    /** It must follow a frame, or a line that announces a stack. */
    FAINT,
    /** A frame after it will do too. */
    LIKELY,
    SURE
  }
}
