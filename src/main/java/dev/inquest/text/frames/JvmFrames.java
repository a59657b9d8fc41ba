package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** HotSpot's {@code C [libtill.so+0x11ca] run_shop+0x2a}, and the Java frames among them. */
final class JvmFrames {
  private static final Shape NATIVE =
      Shape.of("^(?:# )?[CV]\\s++(?:\\[([^\\]]+)\\+(0x\\h++)\\]|(0x\\h{8,16}+)$)");
  private static final Shape JAVA =
      Shape.of(
          "^(?:#"
              + " )?(?:[jJA]\\s++(?:\\d++%?\\s++(?:(?:[cC][12]|jvmci)\\s++)?)?([\\w$./<>+-]++)\\([^\\s)]*+\\)[\\w\\[]"
              + "|v\\s++~(\\w++(?:::\\w++)?))");

  private JvmFrames() {}

  static @Nullable FrameLine read(String text) {
    if (text.charAt(1) > ' ') {
      return null;
    }
    MatchResult m = NATIVE.in(text);
    if (m != null) {
      var parts = new Parts(text.substring(m.end())).module(m.group(1)).address(m.group(3));
      parts.frame.offset(Numbers.hex(m.group(2)));
      parts.peelLocation();
      return parts
          .name()
          .line(Layout.JVM, null, m.group(1) == null ? Certainty.FAINT : Certainty.SURE);
    }
    m = JAVA.in(text);
    return m == null
        ? null
        : new Parts(m.group(m.group(1) != null ? 1 : 2))
            .name()
            .line(Layout.JVM, null, Certainty.FAINT);
  }
}
