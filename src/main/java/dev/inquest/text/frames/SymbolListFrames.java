package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Brackets;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code ./shop(main+0x1b) [0x5637bec320ab]}, as glibc prints it, with any number in front. */
final class SymbolListFrames {
  private static final Shape END = Shape.of("\\[((?:0x)?\\h{5,16}+)\\]\\]?$");
  private static final Shape NUMBER =
      Shape.of("^(?:[#(\\[] *+(\\d{1,7}+)[)\\]:]?|(\\d{1,7}+)[:.]?)\\s++\\[?");
  private static final Shape PATH = Shape.of("^(?:[/.].*|\\S*+)$");
  private static final Shape OFFSET = Shape.of("^(?:\\(\\))? ?\\+ ?(0x\\h++)$");
  private static final Shape NODE =
      Shape.of("^(\\d{1,7}+): (0x\\h++|\\h{16}) (?!- )(.*)\\[(\\S++)$");

  private SymbolListFrames() {}

  static @Nullable FrameLine read(String text) {
    if (!text.endsWith("]")) {
      return null;
    }
    MatchResult end = END.in(text);
    if (end == null) {
      return node(text);
    }
    String body = text.substring(0, end.start()).stripTrailing();
    MatchResult number = NUMBER.in(body + " ");
    body = number == null ? body : body.substring(Math.min(number.end(), body.length()));
    int open = body.endsWith(")") ? Brackets.opening(body, body.length() - 1) : -1;
    String module = (open < 0 ? body : body.substring(0, open)).strip();
    if (!PATH.isIn(module) || (open < 0 && !end.group(1).startsWith("0x"))) {
      return null;
    }
    var parts = new Parts(open < 0 ? "" : body.substring(open + 1, body.length() - 1));
    Certainty certainty =
        parts.rest.contains("+0x")
            ? Certainty.SURE
            : open >= 0 || module.contains("/") ? Certainty.LIKELY : Certainty.FAINT;
    MatchResult offset = parts.peel(OFFSET);
    if (offset != null) {
      parts.frame.offset(Numbers.hex(offset.group(1)));
    }
    return parts
        .module(module)
        .address(end.group(1))
        .name()
        .line(
            Layout.GLIBC,
            number == null ? null : number.group(number.group(1) != null ? 1 : 2),
            certainty);
  }

  /** Node.js: {@code 1: 0xb09980 node::Abort() [node]}. */
  private static @Nullable FrameLine node(String text) {
    MatchResult m = NODE.in(text.substring(0, text.length() - 1));
    return m == null
        ? null
        : new Parts(m.group(3))
            .module(m.group(4))
            .address(m.group(2))
            .name()
            .line(Layout.GLIBC, m.group(1), Certainty.LIKELY);
  }
}
