package dev.inquest.ui.failure;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Frame;
import dev.inquest.model.Symbol;

/** A line of the frames list. */
sealed interface FrameListRow {
  /**
   * A line that hides or shows those after it: a section's title, or a run of frames.
   *
   * @param key tells it from the failure's other folds
   */
  record Expander(String key, String title, boolean open, boolean section)
      implements FrameListRow {}

  /** {@code number} counts the frames that were left out before it too. */
  record OfFrame(int stack, int index, int number, Frame frame, boolean own, boolean blamed)
      implements FrameListRow {}

  record OfSymbol(Symbol symbol) implements FrameListRow {}

  record OfContext(Excerpt excerpt) implements FrameListRow {}

  record Fact(String name, String value) implements FrameListRow {}
}
