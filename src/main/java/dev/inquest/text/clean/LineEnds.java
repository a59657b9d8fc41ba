package dev.inquest.text.clean;

import dev.inquest.text.match.Parentheses;
import dev.inquest.text.match.Regex;

/**
 * Guesses whether a line is the start of an output line, or breaks off in the middle of one. {@link
 * Wraps} uses that to rejoin wrapped lines.
 */
final class LineEnds {
  private static final String FRAME =
      "(?:\\* )?(?:frame )?#\\d++:?\\s++\\S|\\d++[:#]\\s++\\S|\\d++\\.\\s++\\S|\\d++  \\S++"
          + " \\(|\\d++ ++\\S++\\s++0x\\h{6}|(?:at|by) 0x\\h++:|@\\s++0x|0x\\h{6,}+ [\\w(]|[CVjJv] "
          + " \\S|\\h\\h \\h{8}`|\\S+\\(\\w*+\\+0x\\h++\\) ?\\[|at \\S++$";
  private static final Regex FRAME_START = Regex.of("^\\s*+(?:" + FRAME + ")");
  private static final Regex SURE_START =
      Regex.of(
          "^\\s*+(?:(?:frame )?#\\d++:?\\s++(?:0x\\h|pc |\\[)|\\d++: ++0x\\h++ - |(?:at|by)"
              + " 0x\\h++:|\\d++  ?\\S++\\s++0x\\h{8}|\\d++\\s++0x\\h{8}|\\d\\.\t|\\{\\{\\{|Stack"
              + " dump|PLEASE |note: |\\$ |- \\w[\\w .]*+: |\\*\\*\\* \\w|LLVM ERROR: |stack"
              + " backtrace:|\\(gdb\\)|>>> |collect2: |[\\w.+-]++: error: )");
  private static final Regex LIKELY_START =
      Regex.of(
          "^(?:[\\w.+/-]++(?: \\w++){0,3}+ ?:(?: |$)|[^\\s(]+:\\d++:|[A-Z]{4,} |\\[[\\d"
              + " .]|[*=-]{3}|\\(lldb\\)|thread '|[Ii]n function|Please |Thread \\d|Program |See"
              + " <|[A-Z][a-z]++ [a-z]++ [a-z]++ |Segmentation fault|Aborted|No locals|end of"
              + " query|\\w++ \\w++ version \\d|# )");

  private static final Regex OPEN_QUOTE = Regex.of(" `[^'`]*+$| (?:to|of|function|pass) '[^']*+$");
  private static final Regex MID_PHRASE =
      Regex.of(
          "(?:: (?:undefined|multiple)|undefined reference(?: to)?|multiple definition(?: of)?|ned"
              + " symbol:|cate symbol:|: Assertion|, (?:function|file|line)|panicked(?:"
              + " at)?|compiler error:|runtime error:|on (?:unknown )?address|^\\s*+(?:at|in"
              + " function|(?:must|tail )?call void))\\s*+$");
  private static final Regex ENDED = Regex.of("' failed\\.\\s*+$|\\.rs:\\d++:\\d++:\\s*+$");

  private LineEnds() {}

  static boolean startsFrame(String text) {
    return FRAME_START.isIn(text);
  }

  /**
   * True for starts such as {@code #3 0x4011d6}, which the remainder of a wrapped line hardly ever
   * has.
   */
  static boolean surelyStarts(String text) {
    return SURE_START.isIn(text);
  }

  static boolean likelyStarts(String text) {
    return startsFrame(text) || surelyStarts(text) || LIKELY_START.isIn(text.strip());
  }

  /** True if the line ends in words that need more, such as "undefined reference to". */
  static boolean endsMidPhrase(String text) {
    return MID_PHRASE.isIn(text.substring(Math.max(0, text.length() - 60)));
  }

  static boolean isOpen(String text) {
    return Parentheses.unclosed(text) > 0 || OPEN_QUOTE.isIn(text) || endsMidPhrase(text);
  }

  static boolean isEnded(String text) {
    return ENDED.isIn(text);
  }
}
