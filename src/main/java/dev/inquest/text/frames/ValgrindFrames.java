package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code by 0x1091DB: main (session.cpp:16)}, or {@code (in module)}. */
final class ValgrindFrames {
  private static final Shape START = Shape.of("^(at|by) (0x\\h++): ");
  private static final Shape MODULE = Shape.of("^(?:with)?in (.+)$");

  private ValgrindFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null) {
      return null;
    }
    var parts = new Parts(text.substring(start.end())).address(start.group(2));
    MatchResult module = parts.peelGroup(MODULE);
    if (module != null) {
      parts.module(module.group(1));
    } else {
      parts.peelLocation();
    }
    // Only the innermost frame says "at".
    return parts.name().line(Layout.VALGRIND, text.startsWith("at") ? "0" : null, Certainty.SURE);
  }
}
