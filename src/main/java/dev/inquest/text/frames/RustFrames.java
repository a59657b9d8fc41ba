package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code 4: core::fmt::write}, or {@code 4: 0x55e1 - core::fmt::write}. The place comes below. */
final class RustFrames {
  private static final Shape FULL = Shape.of("^(\\d{1,7}+):\\s++(0x\\h++)(?: -(?: |$)|$)");
  private static final Shape SHORT =
      Shape.of("^(\\d{1,7}+):\\s++(?:([\\w{}\\[\\].$]++::|<[^=]*>::)|[\\w.$]++$|<unknown>$)");
  private static final Shape DIGITS = Shape.of("^[\\d.x]++$");

  private RustFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult m = FULL.in(text);
    if (m != null) {
      var parts = new Parts(text.substring(m.end())).address(m.group(2));
      Certainty certainty = text.contains(" -") ? Certainty.SURE : Certainty.FAINT;
      peelPlace(parts);
      return parts.name().line(Layout.RUST, m.group(1), certainty);
    }
    if ((m = SHORT.in(text)) == null) {
      return null;
    }
    var parts = new Parts(text.substring(m.end(1) + 1));
    peelPlace(parts);
    Certainty certainty = m.group(2) == null ? Certainty.FAINT : Certainty.LIKELY;
    return DIGITS.isIn(parts.rest) ? null : parts.name().line(Layout.RUST, m.group(1), certainty);
  }

  /** Some printers, and a lost line break, put the place on the frame's own line. */
  private static void peelPlace(Parts parts) {
    if (parts.rest.contains(" at ")) {
      parts.peelLocation();
    }
  }
}
