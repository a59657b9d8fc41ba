package dev.inquest.ui.failure;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Frame;
import dev.inquest.model.Symbol;

/** A line of the frames list. */
sealed interface Row {
  /**
   * A line that hides or shows those after it: a section's title, or a run of frames.
   *
   * @param key tells it from the failure's other folds
   */
  record Folder(String key, String title, boolean open, boolean section) implements Row {}

  /** {@code number} counts the frames that were left out before it too. */
  record OfFrame(int stack, int index, int number, Frame frame, boolean own, boolean blamed)
      implements Row {}

  record OfSymbol(Symbol symbol) implements Row {}

  record OfContext(Excerpt excerpt) implements Row {}

  record Fact(String name, String value) implements Row {}
}
