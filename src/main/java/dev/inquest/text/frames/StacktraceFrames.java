package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Boost's and libstdc++'s {@code 4# Sextant::takeSight at sextant.cpp:54}, or {@code in module}.
 */
final class StacktraceFrames {
  private static final Shape START = Shape.of("^(\\d{1,7}+)#\\s++(?:(0x\\h++)(?= |$))?");
  private static final Shape MODULE = Shape.of("(?:^| )in ([^<>]++)$");

  private StacktraceFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null) {
      return null;
    }
    var parts = new Parts(text.substring(start.end())).address(start.group(2));
    boolean located = parts.rest.contains("at ") && parts.peelLocation();
    MatchResult module = located ? null : parts.peel(MODULE);
    if (module != null) {
      parts.module(module.group(1));
    }
    if (!located && !parts.isName()) {
      return null;
    }
    boolean described = located || module != null || start.group(2) != null;
    return parts
        .name()
        .line(Layout.STACKTRACE, start.group(1), described ? Certainty.LIKELY : Certainty.FAINT);
  }
}
