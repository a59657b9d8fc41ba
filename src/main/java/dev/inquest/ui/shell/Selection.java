package dev.inquest.ui.shell;

import dev.inquest.model.Frame;
import dev.inquest.model.Location;
import dev.inquest.model.Span;
import org.jspecify.annotations.Nullable;

/**
 * What the user is looking at. Every pane shows its own place for it.
 *
 * @param frame an index into the stack, or -1
 * @param span its place in the original text
 * @param name its symbol, mangled when that is known
 * @param location its place in the source
 */
public record Selection(
    int failure,
    int stack,
    int frame,
    @Nullable Span span,
    @Nullable String name,
    @Nullable Location location) {
  public static final Selection NONE = new Selection(0, 0, -1, null, null, null);

  static @Nullable String nameOf(Frame frame) {
    return frame.mangled() != null ? frame.mangled() : frame.function();
  }
}
