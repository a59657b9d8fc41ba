package dev.inquest.ui.failure;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Frame;
import dev.inquest.model.Symbol;
import dev.inquest.ui.shell.Selection;

/** A line of the frames list. */
sealed interface FrameListRow {
  /** Whether this is the selection's row. */
  default boolean shows(Selection selection) {
    return switch (this) {
      case OfFrame of -> of.stack() == selection.stack() && of.index() == selection.frame();
      case OfSymbol of -> of.symbol().raw().equals(selection.name());
      case OfContext(var excerpt) ->
          selection.frame() < 0
              && selection.span() != null
              && excerpt.span() != null
              && excerpt.span().contains(selection.span().input(), selection.span().end() - 2);
      case Expander _, Fact _ -> false;
    };
  }

  /**
   * A line that hides or shows those after it: a section's title, or a run of frames.
   *
   * @param key tells it from the failure's other folds
   */
  record Expander(String key, String title, boolean open, boolean section)
      implements FrameListRow {}

  /** {@code number} is the frame's depth, counting any frames that the report left out. */
  record OfFrame(int stack, int index, int number, Frame frame, boolean own, boolean blamed)
      implements FrameListRow {}

  record OfSymbol(Symbol symbol) implements FrameListRow {}

  record OfContext(Excerpt excerpt) implements FrameListRow {}

  record Fact(String name, String value) implements FrameListRow {}
}
