package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** What LLVM printed on Windows before it had a symbolizer: an address, four words, then names. */
final class DbgHelpFrames {
  private static final Shape START =
      Shape.of("^(?:#\\d++ )?(0x\\h{8,16}+)(?: \\((?:0x\\h++ ?){4}\\))?(?:, | <unknown module>|$)");
  private static final Shape MODULE =
      Shape.of("^(.+?)\\(0x\\h++\\) \\+ (0x\\h++) bytes?\\(s\\)(?:, )?");
  private static final Shape PLACE = Shape.of("(?<=\\(s\\)), (.+), line (\\d++)(?: \\+ .*)?$");
  private static final Shape OFFSET = Shape.of("\\(\\) ?\\+ ?(?:0x)?\\h++ bytes?\\(s\\)$");

  private DbgHelpFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null || !(text.contains("(s)") || text.contains(" (0x"))) {
      return null;
    }
    var parts = new Parts(text.substring(start.end())).address(start.group(1));
    MatchResult module = MODULE.in(parts.rest);
    if (module != null) {
      parts.module(module.group(1)).frame.offset(Numbers.hex(module.group(2)));
      parts.rest = parts.rest.substring(module.end());
    }
    MatchResult place = parts.peel(PLACE);
    if (place != null) {
      parts.location(place.group(1), place.group(2), null);
    }
    parts.peel(OFFSET);
    return parts.name().line(Layout.WINDOWS, null, Certainty.SURE);
  }
}
