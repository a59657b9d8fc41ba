package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Brackets;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Shape;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** {@code frame #2: 0x5552e9 shop`total(tax=8) at shop.cpp:26:23}, and PyTorch's look-alike. */
final class LldbFrames {
  private static final Shape START =
      Shape.of("^(?:\\* )?frame #?(\\d++): (?:(0x\\h++)(?:\\s++|$))?(?:([^`(]++)`)?");
  private static final Shape ATTRIBUTES =
      Shape.of("(?: \\[(?:opt|artificial|inlined|synthetic)\\])++$");
  private static final Shape VALUES = Shape.of("\\((?:[\\w$.]*+|\\(null\\))=");
  private static final Shape TORCH = Shape.of("^(0x\\h++) in (.+)$");
  private static final Shape NAMELESS = Shape.of("^___lldb_unnamed_symbol.*");
  private static final String INLINED = " [inlined] ";

  private LldbFrames() {}

  static @Nullable FrameLine read(String text) {
    MatchResult start = START.in(text);
    if (start == null) {
      return null;
    }
    var parts =
        new Parts(text.substring(start.end())).address(start.group(2)).module(start.group(3));
    MatchResult torch = parts.peelGroup(TORCH);
    if (torch != null) {
      parts.address(torch.group(1)).module(torch.group(2));
      if (parts.rest.startsWith("<unknown function> + 0x")) {
        parts.frame.offset(
            Numbers.hex(parts.rest.substring(parts.rest.indexOf("0x")).replaceAll("\\W.*", "")));
      }
    } else if (start.group(2) == null && start.group(3) == null) {
      return null;
    }
    MatchResult attributes = parts.peel(ATTRIBUTES);
    if (parts.rest.contains(" at ")) {
      parts.peelLocation();
    }
    int inlined = parts.rest.lastIndexOf(INLINED);
    parts.frame.inlined(
        inlined >= 0 || (attributes != null && attributes.group().contains("inlined")));
    String name = inlined < 0 ? parts.rest : parts.rest.substring(inlined + INLINED.length());
    parts.rest = NAMELESS.remove(withoutValues(name.startsWith("::") ? name.substring(2) : name));
    return parts.name().line(Layout.LLDB, start.group(1), Certainty.SURE);
  }

  private static String withoutValues(String name) {
    MatchResult values = VALUES.in(name);
    if (values == null) {
      return name;
    }
    int close = name.lastIndexOf(')');
    int open = close < 0 ? -1 : Brackets.opening(name, close);
    return name.substring(0, open < 0 ? values.start() : Math.min(open, values.start()));
  }
}
