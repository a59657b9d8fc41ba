package dev.inquest.text.frames;

import dev.inquest.text.frames.FrameLine.Certainty;
import dev.inquest.text.match.Numbers;
import dev.inquest.text.match.Regex;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * The few formats that {@link FrameColumns} would misread, such as WinDbg's, whose first address is
 * a stack pointer. Each is rewritten into a plain form.
 *
 * @param format null if the line has none of them
 * @param rest the line without those columns, to be read like any other
 */
record KnownFormat(
    @Nullable FrameFormat format,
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

  /**
   * {@code backtrace_symbols} names the program by its {@code argv[0]}, which a daemon overwrites
   * with a title: {@code proftpd: 10.0.0.7: RETR a.txt(main+0x788) [0x4011d6]}.
   */
  private static final Regex PROCESS_TITLE =
      Regex.of(
          "^(\\[\\d++\\] )?([A-Za-z][\\w.-]*+): .*?(\\([\\w.$]*+(?:\\+0x\\h++)?\\)"
              + " ?|(?<=\\w))(\\[0x\\h++\\])$");

  /** Then the words before it are a logger's prefix, and no title. */
  private static final Regex ENDS_IN_BINARY =
      Regex.of("(?:\\.(?:so[.\\d]*+|out|bin|exe|node|real)|/[^/. ]*+(?:\\.\\d++)*+) ?$");

  /**
   * The loop in libunwind's manual and its copies print {@code 0x4011d6: (main+0x12)}, or why they
   * have no name.
   */
  private static final Regex LIBUNWIND =
      Regex.of(
          "^(0x\\h{5,16}+) ?: ++(?:\\((.*)(\\+0x\\h++)\\)|\\(\\)|-- .*\\b(?:symbol|name)\\b.*)(?:"
              + " \\[0x\\h++\\])?$");

  private KnownFormat(@Nullable FrameFormat format, String rest, Certainty certainty) {
    this(format, rest, certainty, null, null);
  }

  static @Nullable MatchResult processTitle(String text) {
    MatchResult title = text.endsWith("]") ? PROCESS_TITLE.in(text) : null;
    return title == null || ENDS_IN_BINARY.isIn(text.substring(0, title.start(3))) ? null : title;
  }

  static KnownFormat in(String text) {
    MatchResult m;
    if (HexFormat.isHexDigit(text.charAt(0))
        && (text.contains("!") || text.contains("+0x") || text.contains("`"))
        && (m = WINDBG.in(text)) != null) {
      String rest = (m.group(2) == null ? "[inlined] " : "") + text.substring(m.end());
      Integer number = m.group(1) == null ? null : Integer.valueOf(m.group(1), 16);
      return new KnownFormat(
          FrameFormat.WINDOWS, rest, Certainty.SURE, number, Numbers.hex(m.group(2)));
    }
    if (text.contains("!") && (m = HEX_NUMBER.in(text)) != null) {
      return new KnownFormat(
          FrameFormat.WINDOWS,
          text.substring(m.end()),
          Certainty.LIKELY,
          Integer.valueOf(m.group(1), 16),
          null);
    }
    if ((m = VALGRIND.in(text)) != null) {
      // Only the innermost frame says "at".
      Integer number = m.group(1).equals("at") ? 0 : null;
      return new KnownFormat(
          FrameFormat.VALGRIND, text.substring(m.end()), Certainty.SURE, number, null);
    }
    if (text.length() > 1 && text.charAt(1) <= ' ') {
      if ((m = JVM_NATIVE.in(text)) != null) {
        return new KnownFormat(
            FrameFormat.JVM,
            text.substring(m.end()),
            m.group(1) == null ? Certainty.WEAK : Certainty.SURE);
      }
      if ((m = JAVA.in(text)) != null) {
        return new KnownFormat(
            FrameFormat.JVM, m.group(m.group(1) != null ? 1 : 2), Certainty.WEAK);
      }
    }
    if ((text.contains("\t")
            || text.endsWith("C++")
            || text.endsWith("Unknown")
            || text.endsWith("  C"))
        && (m = STUDIO.in(text)) != null
        && (m.group(1) != null || text.contains("!"))) {
      String line = m.group(1) == null ? "" : " Line " + m.group(1);
      return new KnownFormat(
          FrameFormat.WINDOWS, text.substring(0, m.start()) + line, Certainty.SURE);
    }
    if ((m = WINE.in(text)) != null) {
      return new KnownFormat(
          null, m.group(1) + " (" + m.group(2) + m.group(3) + ")", Certainty.WEAK);
    }
    if ((m = CONSOLE.in(text)) != null) {
      String rest = m.group(1) + (m.group(2) != null ? ".so+" + m.group(2) : ".so!" + m.group(3));
      return new KnownFormat(FrameFormat.ANDROID, rest, Certainty.LIKELY);
    }
    if ((m = processTitle(text)) != null) {
      // Old versions of glibc print no parentheses for a frame with no name.
      boolean bare = m.group(3).isEmpty();
      String rest =
          Objects.toString(m.group(1), "") + m.group(2) + (bare ? "()" : m.group(3)) + m.group(4);
      return new KnownFormat(FrameFormat.GLIBC, rest, bare ? Certainty.WEAK : Certainty.SURE);
    }
    if ((m = LIBUNWIND.in(text)) != null) {
      boolean named = m.group(2) != null && !NameCandidate.isUnknown(m.group(2));
      return new KnownFormat(
          FrameFormat.GLIBC,
          m.group(1) + " " + (named ? m.group(2) + m.group(3) : "??"),
          Certainty.LIKELY);
    }
    return new KnownFormat(null, text, Certainty.WEAK);
  }
}
