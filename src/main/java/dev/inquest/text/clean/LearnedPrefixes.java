package dev.inquest.text.clean;

import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Regex;
import java.util.List;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;

/**
 * Strips the prefixes of unknown loggers. If something that always starts a line, such as {@code #0
 * 0x4011d6}, stands in the middle of one, and a neighbouring line starts with the same text, that
 * text is a prefix.
 */
final class LearnedPrefixes {
  private static final Regex LINE_START =
      Regex.of(
          "#\\d++ ++(?:0x\\h{4}|pc \\h)|\\b\\d++: ++0x\\h++ - |(?<=\\s)\\d++ ++0x\\h{8,}+ in |@ "
              + " ++0x\\h{4}|\\bframe #\\d++: |\\b\\d++# \\w|\\b(?:at|by) 0x\\h++: |(?<=\\s)0 "
              + " ++\\S++ ++0x\\h{8}|==\\d++==|WARNING: ThreadSanitizer|thread '[^']*+'"
              + " (?:\\(\\d++\\) )?panicked at|stack backtrace:|Stack dump:|fatal error: error in"
              + " backend|LLVM ERROR: |collect2: error|>>> (?:referenced by|defined )|Undefined"
              + " symbols for|Please submit a full bug|# Problematic frame|\\(gdb\\)"
              + " bt|(?<!\\S)\\[0\\]"
              + " (?=.*\\[0x\\h++\\]$)|(?<!\\S)[^\\s(/]*+/[^\\s(]++\\(\\w*+\\+0x\\h++\\) ?\\[0x");

  private static final Regex FRAME_NUMBER = Regex.of("^\\W*+(?:\\d++\\W*+)?$");
  private static final Regex FRAME_HINT =
      Regex.of("0x\\h{5}|\\+ ?0x|\\d: \\S+::|\\w!\\w|#\\d++ .* at ");
  private static final Regex PREFIX_END = Regex.of("(?:[:\\]|>]| -)\\s");

  /**
   * Text that is never part of a prefix: a frame's number, address, name or source location, or
   * "error:".
   */
  private static final Regex FIELD =
      Regex.of(
          "0x\\h|\\h{8}`|::|#\\d|\\w!\\w|\\.\\w++(?::\\d++:|\\(\\d++\\))|\\?:|(?:error|warning|note):");

  private static final Regex FIELD_FIRST = Regex.of("^(?:#\\d|0x\\h)");

  /** A prefix with a time of day is accepted even if only one line has it. */
  private static final Regex STAMP = Regex.of("^.{0,16}?\\d\\d:\\d\\d:\\d\\d.*[:\\]|]$");

  private static final int MOST_PARTS = 6;
  private static final int LONGEST = 200;

  /** How many lines in a row may lack the prefix before it is taken to have ended. */
  private static final int MOST_MISSES = 5;

  private LearnedPrefixes() {}

  static void strip(List<WorkingLine> rows) {
    int done = 0;
    for (int at = 0; at < rows.size(); at++) {
      String prefix = beforeLineStart(rows.get(at).text.strip());
      if (!prefix.isEmpty()
          && (STAMP.isIn(prefix) || shares(rows, at + 1, prefix) || shares(rows, at - 1, prefix))) {
        stripRun(rows, at - 1, done - 1, -1, prefix);
        at = stripRun(rows, at, rows.size(), 1, prefix);
        done = at + 1;
      }
    }
  }

  /** The text before the real start of the line; empty if there is none. */
  private static String beforeLineStart(String text) {
    if (FrameReader.hasProcessTitle(text)) {
      return "";
    }
    MatchResult start = LINE_START.isIn(text) ? LINE_START.in(text) : null;
    return start == null || start.start() >= LONGEST
        ? beforeFrame(text)
        : text.substring(0, start.start()).strip();
  }

  /**
   * The longest start, ending like {@code app:} or {@code [info]}, after which the rest parses as a
   * frame with no extra words.
   */
  private static String beforeFrame(String text) {
    List<MatchResult> ends =
        !FIELD_FIRST.isIn(text) && FRAME_HINT.isIn(text)
            ? PREFIX_END.all(StringUtils.left(text, LONGEST))
            : List.of();
    if (ends.isEmpty() || FIELD.isIn(text.substring(0, ends.getFirst().end()))) {
      return "";
    }
    FrameLine whole = FrameReader.read(text);
    String prefix = "";
    for (MatchResult end : ends.subList(0, Math.min(ends.size(), MOST_PARTS))) {
      String start = text.substring(0, end.end()).strip();
      if (FIELD.isIn(start) || (whole != null && whole.isNumbered() && !whole.hasExtraWords())) {
        break;
      }
      FrameLine rest = FrameReader.read(text.substring(end.end()).strip());
      if (rest != null
          && !rest.hasExtraWords()
          && (!rest.isWeak() || rest.frame().function() != null)) {
        prefix = start;
        whole = rest;
      }
    }
    return prefix;
  }

  private static boolean shares(List<WorkingLine> rows, int at, String prefix) {
    if (at < 0 || at >= rows.size()) {
      return false;
    }
    String text = rows.get(at).text;
    return FRAME_NUMBER.isIn(prefix) ? text.strip().startsWith(prefix) : length(prefix, text) > 0;
  }

  /** Returns the last row that had the prefix. */
  private static int stripRun(List<WorkingLine> rows, int from, int stop, int step, String prefix) {
    int last = from;
    for (int at = from; at != stop && Math.abs(at - last) <= MOST_MISSES; at += step) {
      if (shares(rows, at, prefix)) {
        WorkingLine row = rows.get(at);
        row.dropPrefix(length(prefix, row.text));
        Prefixes.strip(row);
        last = at;
      }
    }
    return last;
  }

  /**
   * The length of the prefix at the start of the text, allowing other numbers and spacing; 0 if it
   * is not there.
   */
  static int length(String prefix, String text) {
    int p = 0;
    int t = 0;
    while (true) {
      p = skipSpaces(prefix, p);
      if (p == prefix.length()) {
        return t;
      }
      t = skipSpaces(text, t);
      if (t == text.length()) {
        return 0;
      }
      if (Character.isDigit(prefix.charAt(p)) && Character.isDigit(text.charAt(t))) {
        p = skipDigits(prefix, p);
        t = skipDigits(text, t);
      } else if (prefix.charAt(p++) != text.charAt(t++)) {
        return 0;
      }
    }
  }

  private static int skipSpaces(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  private static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }
}
