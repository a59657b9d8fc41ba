package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Frames with no number: GCC's, glog's, where gdb stopped, and those trimmed by hand. */
final class LooseFrames {
  private static final Shape GLOG =
      Shape.of(
          "^@\\s++(?:(0x\\h++|\\h{16})|\\(nil\\))(?:\\s++(?:\\d++|\\(unknown\\))(?=\\s++\\S))?(?:\\s|$)");
  private static final Shape ADDRESS = Shape.of("^(0x\\h{5,16}+):? (in )?(?![\\s\\d-])");
  private static final Shape CHROMIUM =
      Shape.of("^(\\S.*) \\[(0x\\h{8,16}+)\\+(\\d++)\\](?: \\((.*):(\\d++)\\))?$");
  private static final Shape PLACED =
      Shape.of(
          "^(?:in )?(?!(?:at|in|In|from|see|See) )([A-Za-z_][\\w.:@~<>]*+)(?:\\(.*\\)"
              + " |\\s++(?:\\(.*\\)\\s++)?)(?:at\\s++)?\\(?[\\w./+-]++:\\d++(?::\\d++)?\\)?$");
  private static final Shape STOPPED = Shape.of("^[\\w(][^=]* \\((?:[\\w@]++=.*)?\\) at \\S++$");
  private static final Shape OFFSET =
      Shape.of(
          "^(?:\\[<\\h++>\\] )?(?:\\? )?([A-Za-z_][\\w.:]*+\\+0x\\h++(?:/0x\\h++)?)(?:"
              + " \\[(\\w++)\\])?$");

  private LooseFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult m;
    if ((m = GLOG.in(text)) != null) {
      var parts = new Parts(text.substring(m.end())).address(m.group(1));
      parts.peelLocation();
      return parts.name().line(Layout.GLOG, null, Certainty.SURE);
    }
    if ((m = ADDRESS.in(text)) != null) {
      var parts = new Parts(text.substring(m.end())).address(m.group(1));
      Layout layout = NumberedFrames.describe(parts, Layout.LOOSE);
      Certainty certainty = layout == null ? Certainty.FAINT : Certainty.LIKELY;
      return parts.isName()
          ? parts.name().line(layout == null ? Layout.GCC : Layout.LOOSE, null, certainty)
          : null;
    }
    if ((m = CHROMIUM.in(text)) != null) {
      var parts = new Parts(m.group(1) + "+" + m.group(3));
      if (m.group(4) != null) {
        parts.location(m.group(4), m.group(5), null);
      }
      return parts.address(m.group(2)).name().line(Layout.STACKTRACE, null, Certainty.SURE);
    }
    if ((m = OFFSET.in(text)) != null) {
      return new Parts(m.group(1))
          .module(m.group(2))
          .name()
          .line(Layout.LOOSE, null, Certainty.LIKELY);
    }
    if (Character.isDigit(text.charAt(text.length() - (text.endsWith(")") ? 2 : 1)))
        && (PLACED.isIn(text) || STOPPED.isIn(text))) {
      var parts = new Parts(text.startsWith("in ") ? text.substring(3) : text);
      NumberedFrames.describe(parts, Layout.LOOSE);
      return parts.isName() && !parts.rest.endsWith(":")
          ? parts.name().line(Layout.LOOSE, null, Certainty.LIKELY)
          : null;
    }
    return null;
  }
}
