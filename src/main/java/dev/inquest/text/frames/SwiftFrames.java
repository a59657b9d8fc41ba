package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code 2 [ra] 0x55d1c0 Manifest.matches(cargo:) + 37 in stevedore at Manifest.swift:58:22}. */
final class SwiftFrames {
  private static final Shape START =
      Shape.of(
          "^(\\d{1,7}+)\\s++((?:\\[(?:ra|async|inlined|system|thunk)\\]\\s++)*+)(?:(0x\\h{8,16}+)(?:\\s++|$))?");
  private static final Shape MODULE = Shape.of("(?:\\+ \\d++|<unknown>) in ([^\\s()]++)$");

  /** An inlined call has no offset. Elsewhere this would take the end of a closure's name. */
  private static final Shape ANY_MODULE = Shape.of(" in ([^\\s()]++)$");

  private SwiftFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null) {
      return null;
    }
    String attributes = start.group(2);
    var parts = new Parts(text.substring(start.end())).address(start.group(3));
    boolean swift = text.contains(".swift:") || text.contains("<compiler-generated>");
    int at = parts.rest.lastIndexOf(" at ");
    if (at >= 0 && !parts.peelLocation()) {
      parts.keep(at);
    }
    boolean full = start.group(3) != null && !attributes.isEmpty();
    MatchResult module = (full ? ANY_MODULE : MODULE).in(parts.rest);
    if (module != null) {
      parts.module(module.group(1)).keep(module.start(1) - " in ".length());
    } else if (attributes.isEmpty() && !(swift && at >= 0 && !text.contains("  0x"))) {
      return null;
    }
    parts.frame.inlined(attributes.contains("inlined")).returnAddress(attributes.contains("[ra]"));
    boolean sure = start.group(3) != null || !attributes.isEmpty();
    return parts
        .name()
        .line(Layout.SWIFT, start.group(1), sure ? Certainty.SURE : Certainty.LIKELY);
  }
}
