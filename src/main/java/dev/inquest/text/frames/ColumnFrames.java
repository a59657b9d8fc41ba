package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code 1 Tide Clock 0x10400a1c8 -[Gauge redraw] + 120 (Gauge.m:73)}. */
final class ColumnFrames {
  private static final Shape COLUMNS =
      Shape.of(
          "^#?(\\d{1,7}+)\\s++((?!0x|in |[bs]p )[^\\s(=:|]++(?:"
              + " [^\\s(=:|]++){0,4}?)\\s++(0x\\h{7,16}+)(?:\\s++|$)");

  /** Apple's linker prints no module. */
  private static final Shape LINKER =
      Shape.of("^(\\d{1,3}+) ++(0x\\h{9}+) ++(?=[_a-zA-Z(].* \\+ \\d++$)");

  private static final Shape CLONE = Shape.of(" \\(\\.cold\\.\\d++\\)");
  private static final Shape FROM_BASE = Shape.of("^(0x\\h++|\\S.*) \\+ (\\d++)$");
  private static final Shape ATTRIBUTE = Shape.of(" \\[inlined\\]$");
  private static final Shape NO_PLACE = Shape.of(" \\(:-1\\)$");
  private static final Shape OWNER = Shape.of("(?<=\\S) \\(in [^()]++\\)");

  private ColumnFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult m = COLUMNS.in(text);
    if (m == null) {
      return ofLinker(text);
    }
    var parts =
        new Parts(OWNER.remove(text.substring(m.end()))).module(m.group(2)).address(m.group(3));
    parts.frame.inlined(parts.peel(ATTRIBUTE) != null);
    parts.peel(NO_PLACE);
    boolean located = parts.rest.endsWith(")") && parts.peelLocation();
    MatchResult sum = FROM_BASE.in(parts.rest);
    if (sum != null && (sum.group(1).startsWith("0x") || sum.group(1).equals(m.group(2)))) {
      parts.frame.offset(sum.group(1).equals("0x0") ? null : Numbers.either(sum.group(2)));
      parts.rest = "";
    }
    if (sum == null && !located && !parts.isName()) {
      return null;
    }
    Certainty certainty =
        sum != null || located
            ? Certainty.SURE
            : m.group(3).length() == 18 && !parts.rest.startsWith("0x")
                ? Certainty.LIKELY
                : Certainty.FAINT;
    return parts.name().line(Layout.COLUMNS, m.group(1), certainty);
  }

  private static @Nullable FrameLine ofLinker(String text) {
    MatchResult m = LINKER.in(text);
    return m == null
        ? null
        : new Parts(CLONE.remove(text.substring(m.end())))
            .address(m.group(2))
            .name()
            .line(Layout.COLUMNS, m.group(1), Certainty.LIKELY);
  }
}
