package dev.inquest.text.clean;

import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Finds output that is embedded in string literals, as in JSON and logfmt logs. */
final class QuotedText {
  /** Where in a line the text is. {@code depth} says how many times it was escaped. */
  record Piece(int start, int end, int depth) {}

  private static final Regex ESCAPED_REPORT =
      Regex.of(
          "(\\\\{1,2}+)n(?:\\\\++t| )*+(?:#\\d+ |\\d+: |\\d\\.\\\\++t|@ +0x|stack backtrace|>>>"
              + " ref|note: run|Stack dump|collect2: |P(?:lease|LEASE) submit|==\\d++==|\\d++"
              + " ++\\S++ ++0x\\h{8}|\\S+: error: link|[^\\s(]++\\(\\w*+\\+0x)");
  private static final Regex RECORD =
      Regex.of(
          "^[\\s>]*+(?:[\\d:.TZ+-]++ )?(?:[\\w.-]++ ++\\| )?(?:[\\[{]++ ?\"|\"\\w++\" ?: ?\\["
              + " ?\"|(?:time|ts|level)=)");
  private static final Regex TEXT_KEY =
      Regex.of(
          "(?:\"(?:log|msg|message|MESSAGE|line|text|textPayload|rendered|[Oo]utput|stderr|body|title)\""
              + " ?: ?| msg=)$");
  private static final Regex ESCAPE = Regex.of("\\\\(?:([t\"'/\\\\])|u(\\h{4}))");
  private static final Regex ELEMENT =
      Regex.of("^\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'),?\\s*+$");
  private static final Regex OPENING = Regex.of("^\\s*+\"(?=\\s*+#\\d++ ++0x)");
  private static final Regex CLOSING = Regex.of("^\\s*+#\\d[^\"]*+\"\\s*+$");
  private static final int LONGEST_KEY = 20;

  private QuotedText() {}

  /** The lines embedded in this one; empty if it is to be read as it stands. */
  static List<Piece> lines(String raw) {
    var lines = new ArrayList<Piece>();
    // Apple's reports are JSON too, and are read as such.
    if (raw.indexOf('"') >= 0 && RECORD.isIn(raw) && !raw.contains("\"procName\"")) {
      addStrings(raw, lines);
    }
    if (lines.isEmpty() && raw.indexOf('\\') >= 0 && ESCAPED_REPORT.isIn(raw)) {
      addLines(raw, 0, raw.length(), lines);
    }
    return lines;
  }

  private static void addStrings(String raw, List<Piece> lines) {
    boolean inStack = false;
    for (int open = raw.indexOf('"'), close; open >= 0; open = raw.indexOf('"', close + 1)) {
      close = closingQuote(raw, open + 1, raw.length());
      String before = raw.substring(Math.max(0, open - LONGEST_KEY), open).stripTrailing();
      String value = raw.substring(open + 1, close);
      boolean element =
          (before.endsWith("[") || before.endsWith(",")) && !raw.startsWith(":", close + 1);
      inStack = element && (inStack || isFrame(value));
      if (inStack || TEXT_KEY.isIn(before) || ESCAPED_REPORT.isIn(value)) {
        addLines(raw, open + 1, close, lines);
      }
    }
  }

  private static int closingQuote(String raw, int from, int to) {
    int at = from;
    while (at < to && raw.charAt(at) != '"') {
      at += raw.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(at, to);
  }

  private static void addLines(String raw, int from, int to, List<Piece> lines) {
    String backslashes = ESCAPED_REPORT.group(raw.substring(from, to));
    String escape = backslashes == null ? "\\" : backslashes;
    // A string within a string has quotes of its own.
    int start = escape.length() > 1 && raw.startsWith("\\\"", from) ? from + 2 : from;
    for (int at = start; at < to; at++) {
      if (raw.startsWith(escape, at)) {
        int letter = at + escape.length();
        if (raw.startsWith("n", letter)) {
          boolean carriage =
              at - escape.length() - 1 >= start
                  && raw.startsWith(escape + "r", at - escape.length() - 1);
          lines.add(new Piece(start, carriage ? at - escape.length() - 1 : at, escape.length()));
          start = letter + 1;
        }
        at = raw.startsWith(escape, letter) ? letter + escape.length() - 1 : letter;
      }
    }
    if (start < to || start == from) {
      lines.add(new Piece(start, to, escape.length()));
    }
  }

  static String unescaped(String text, int depth) {
    String plain = text;
    for (int round = 0; round < depth; round++) {
      plain = ESCAPE.replace(plain, QuotedText::character);
    }
    return plain;
  }

  private static String character(MatchResult escape) {
    return escape.group(1) != null
        ? escape.group(1).replace('t', '\t')
        : Character.toString(Integer.parseInt(escape.group(2), 16));
  }

  /** Unquotes each run of lines that are one string each, if there is a frame among them. */
  static void unquoteLists(List<WorkingLine> rows) {
    for (int from = 0; from < rows.size(); from++) {
      var values = new ArrayList<String>();
      for (String value;
          from + values.size() < rows.size()
              && (value = element(rows.get(from + values.size()).text)) != null; ) {
        values.add(value);
      }
      if (!values.isEmpty() && values.stream().anyMatch(QuotedText::isFrame)) {
        for (int at = 0; at < values.size(); at++) {
          rows.get(from + at).text = values.get(at);
        }
      }
      from += values.size();
    }
  }

  private static @Nullable String element(String text) {
    MatchResult string = ELEMENT.in(text);
    if (string == null) {
      return null;
    }
    String value = string.group(string.group(1) != null ? 1 : 2);
    return unescaped(value.endsWith("\\n") ? value.substring(0, value.length() - 2) : value, 1);
  }

  /** Takes off the quotes around a whole stack, which are on its first and last lines. */
  static String withoutOuterQuotes(String line) {
    if (line.indexOf('"') < 0) {
      return line;
    }
    return CLOSING.isIn(line) ? line.substring(0, line.indexOf('"')) : OPENING.remove(line);
  }

  private static boolean isFrame(String text) {
    FrameLine frame = FrameReader.read(text.strip());
    return frame != null && frame.certainty() != FrameLine.Certainty.WEAK;
  }
}
