package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code #02 pc 2c4f8 /lib/libanchor.so (pay_out(int)+216) (BuildId: e4a1)}. */
final class AndroidFrames {
  private static final Shape START =
      Shape.of("^(?:Stack frame |native: )?#?(\\d{1,7}+)\\s++pc\\s++((?:0x)?\\h++)(?:\\s++|$)");
  private static final Shape NOTE = Shape.of(" \\((?:offset (?:0x)?\\h++|deleted)\\)");
  private static final Shape ANY = Shape.of("^.*$");

  /** The Play Console's older, Java-like form. */
  private static final Shape CONSOLE =
      Shape.of(
          "^at ([\\w+-]++)\\.(?:(0x\\h++)|(\\S.*?))(?: ?\\(Native Method\\)|\\(\\2:(\\d++)\\))$");

  private AndroidFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null) {
      return text.startsWith("at lib") ? console(text) : null;
    }
    var parts = new Parts(NOTE.remove(text.substring(start.end())));
    parts.frame.offset(Numbers.hex(start.group(2)));
    parts.peelBuildId();
    if (parts.rest.contains(")")) {
      parts.peelLocation();
    }
    MatchResult name = parts.peelGroup(ANY);
    parts.module(parts.rest).rest = name == null ? "" : name.group();
    return parts.name().line(Layout.ANDROID, start.group(1), Certainty.SURE);
  }

  private static @Nullable FrameLine console(String text) {
    MatchResult m = CONSOLE.in(text);
    if (m == null || (m.group(3) != null && m.group(3).contains("."))) {
      return null;
    }
    var parts = new Parts(m.group(3) == null ? "" : m.group(3)).module(m.group(1) + ".so");
    parts.frame.offset(Numbers.hex(m.group(2)));
    return parts.name().line(Layout.ANDROID, null, Certainty.LIKELY);
  }
}
