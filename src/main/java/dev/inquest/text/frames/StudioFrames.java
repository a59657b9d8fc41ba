package dev.inquest.text.frames;

import dev.inquest.model.Location;
import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** A row of Visual Studio's Call Stack window. It has a line but no file, and maybe no module. */
final class StudioFrames {
  private static final Shape LANGUAGE =
      Shape.of(
          "(?<=[\\d)s])(?:\\t|  |"
              + " (?=C\\+\\+$|Unknown$))\\s*+(?:C\\+\\+|C#?|Unknown|Rust|Asm|Unbekannt|Inconnu|未知)(?:\\s.*)?$");
  private static final Shape LINE =
      Shape.of("(?<=[\\s)])\\p{L}++ (\\d++)(?: \\+ 0x\\h++ [bB]ytes)?$");
  private static final Shape ENGLISH_LINE =
      Shape.of("\\)\\s*+Line \\d++(?: \\+ 0x\\h++ [bB]ytes)?$");
  private static final Shape SITE =
      Shape.of("^(\\[Inline Frame\\] )?(?:([\\p{L}\\w. +-]+\\.\\w{2,4})!)?(?=[^\\s!=(\\[])");
  private static final Shape BARE_ADDRESS = Shape.of("^(?:0x)?(\\h{8}|\\h{16})\\(\\)$");
  private static final Shape BYTES = Shape.of("(?<=\\h) [bB]ytes$");

  private StudioFrames() {}

  static @Nullable FrameLine read(String text) {
    if (text.indexOf('(') < 0 && text.indexOf('!') < 0) {
      return null;
    }
    var parts = new Parts(text);
    boolean language = parts.peel(LANGUAGE) != null;
    MatchResult site = language || ENGLISH_LINE.isIn(text) ? SITE.in(parts.rest) : null;
    if (site == null) {
      return null;
    }
    parts.module(site.group(2)).rest = parts.rest.substring(site.end());
    parts.frame.inlined(site.group(1) != null);
    MatchResult line = parts.peel(LINE);
    if (line != null) {
      parts.frame.location(new Location("", Numbers.decimal(line.group(1)), null));
    } else if (site.group(2) == null) {
      return null;
    }
    parts.peel(BYTES);
    MatchResult address = parts.peel(BARE_ADDRESS);
    if (address != null) {
      parts.address(address.group(1));
    }
    Certainty certainty = language ? Certainty.SURE : Certainty.LIKELY;
    return site.group(2) != null || parts.isName()
        ? parts.name().line(Layout.WINDOWS, null, certainty)
        : null;
  }
}
