package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.HexFormat;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * The few layouts whose columns mean something that their looks do not tell.
 *
 * @param layout null if the line has none of them
 * @param rest the line without those columns, to be read like any other
 */
record Known(
    @Nullable FrameFormat layout,
    String rest,
    Certainty certainty,
    @Nullable Integer number,
    @Nullable Long callerAddress) {
  private static final String WORD = "\\h{8}(?:`?\\h{8})?";
  private static final String DASHES = "-{8}(?:`-{8})?";

  /** The stack pointer, the return address and four arguments. */
  private static final Regex WINDBG =
      Regex.of(
          ("^(?:(\\h{2,4}+)\\s++)?(?:\\(Inline(?: Function)?\\)\\s++" + DASHES + "|" + WORD)
              + ("\\s++("
                  + WORD
                  + "))\\s++(?::\\s++)?(?:(?:"
                  + WORD
                  + "|"
                  + DASHES
                  + ")\\s++){0,4}+")
              + "(?::\\s++)?(?=[\\w.<>+-]+(?:!|\\+0x)|0x[\\h`]++$)");

  private static final Regex HEX_NUMBER = Regex.of("^(\\d[a-f]) (?=\\w++!)");
  private static final Regex VALGRIND = Regex.of("^(at|by) (?=0x\\h++: )");
  private static final Regex JVM_NATIVE =
      Regex.of("^(?:# )?[CV]\\s++(?=(\\[[^\\]]+\\+0x\\h++\\])|0x\\h{8})");
  private static final Regex JAVA =
      Regex.of(
          "^(?:# )?(?:[jJA]\\s++(?:\\d++%?\\s++(?:(?:[cC][12]|jvmci)\\s++)?)?([\\w$./<>+-]++)"
              + "\\([^\\s)]*+\\)[\\w\\[]|v\\s++~(\\w++(?:::\\w++)?))");

  /** Visual Studio's column for the language, and its word for "line" in any language. */
  private static final Regex STUDIO =
      Regex.of(
          "(?:(?<=[\\s)])\\p{L}++ (\\d++)(?: \\+ 0x\\h++ [bB]ytes)?|(?<=[\\d)s]))(?:\\t|  |"
              + " (?=C\\+\\+$|Unknown$))"
              + "\\s*+(?:C\\+\\+|C#?|Unknown|Rust|Asm|Unbekannt|Inconnu|未知)(?:\\s.*)?$");

  /** The Play Console's older, Java-like form. */
  private static final Regex CONSOLE =
      Regex.of(
          "^at (lib[\\w+-]++)\\.(?:(0x\\h++)|([^.]+?))(?: ?\\(Native Method\\)|\\(\\2:\\d++\\))$");

  /** Wine's module, which has no extension and may have spaces. */
  private static final Regex WINE =
      Regex.of("^(.*?\\d 0x\\h++) in ([\\w .-]+ [\\w.-]++) \\((\\+0x\\h++)\\) .*");

  private Known(@Nullable FrameFormat layout, String rest, Certainty certainty) {
    this(layout, rest, certainty, null, null);
  }

  static Known in(String text) {
    MatchResult m;
    if (HexFormat.isHexDigit(text.charAt(0))
        && (text.contains("!") || text.contains("+0x") || text.contains("`"))
        && (m = WINDBG.in(text)) != null) {
      String rest = (m.group(2) == null ? "[inlined] " : "") + text.substring(m.end());
      Integer number = m.group(1) == null ? null : Integer.valueOf(m.group(1), 16);
      return new Known(FrameFormat.WINDOWS, rest, Certainty.SURE, number, Numbers.hex(m.group(2)));
    }
    if (text.contains("!") && (m = HEX_NUMBER.in(text)) != null) {
      return new Known(
          FrameFormat.WINDOWS,
          text.substring(m.end()),
          Certainty.LIKELY,
          Integer.valueOf(m.group(1), 16),
          null);
    }
    if ((m = VALGRIND.in(text)) != null) {
      // Only the innermost frame says "at".
      Integer number = m.group(1).equals("at") ? 0 : null;
      return new Known(FrameFormat.VALGRIND, text.substring(m.end()), Certainty.SURE, number, null);
    }
    if (text.length() > 1 && text.charAt(1) <= ' ') {
      if ((m = JVM_NATIVE.in(text)) != null) {
        return new Known(
            FrameFormat.JVM,
            text.substring(m.end()),
            m.group(1) == null ? Certainty.FAINT : Certainty.SURE);
      }
      if ((m = JAVA.in(text)) != null) {
        return new Known(FrameFormat.JVM, m.group(m.group(1) != null ? 1 : 2), Certainty.FAINT);
      }
    }
    if ((text.contains("\t")
            || text.endsWith("C++")
            || text.endsWith("Unknown")
            || text.endsWith("  C"))
        && (m = STUDIO.in(text)) != null
        && (m.group(1) != null || text.contains("!"))) {
      String line = m.group(1) == null ? "" : " Line " + m.group(1);
      return new Known(FrameFormat.WINDOWS, text.substring(0, m.start()) + line, Certainty.SURE);
    }
    if ((m = WINE.in(text)) != null) {
      return new Known(null, m.group(1) + " (" + m.group(2) + m.group(3) + ")", Certainty.FAINT);
    }
    if ((m = CONSOLE.in(text)) != null) {
      String rest = m.group(1) + (m.group(2) != null ? ".so+" + m.group(2) : ".so!" + m.group(3));
      return new Known(FrameFormat.ANDROID, rest, Certainty.LIKELY);
    }
    return new Known(null, text, Certainty.FAINT);
  }
}
