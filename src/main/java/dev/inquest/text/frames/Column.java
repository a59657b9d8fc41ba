package dev.inquest.text.frames;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a line between spaces that are outside all brackets.
 *
 * @param text without the comma or colon that may end it
 * @param apart whether a tab or several spaces come before it
 * @param group whether it is one pair of round or square brackets, with what they hold
 * @param call where in the text the round brackets that end it open, or -1
 */
record Column(String text, int start, boolean apart, boolean group, int call) {
  private static final String OPENERS = "([{<";
  private static final String CLOSERS = ")]}>";

  /** A line with more columns is a command or prose, and not a frame. */
  private static final int MOST = 48;

  int end() {
    return start + text.length();
  }

  String inside() {
    return text.substring(1, text.length() - 1).strip();
  }

  /** Empty if there are more than {@link #MOST}. */
  static List<Column> of(String line) {
    int[] close = closers(line);
    var columns = new ArrayList<Column>();
    for (int at = 0, end = 0; at < line.length(); at++) {
      if (line.charAt(at) <= ' ') {
        continue;
      }
      int start = at;
      int call = -1;
      do {
        call = line.charAt(at) == '(' && close[at] > 0 ? at : line.charAt(at) == ',' ? call : -1;
        at = Math.max(at, close[at]) + 1;
      } while (at < line.length() && line.charAt(at) > ' ' && !startsColumn(line, at));
      at = Math.min(at, line.length());
      boolean apart = start - end > 1 || (start > 0 && line.charAt(start - 1) == '\t');
      end = at--;
      int last = end - start > 1 && ",:".indexOf(line.charAt(at)) >= 0 ? at : end;
      boolean group =
          last > start + 1 && close[start] == last - 1 && "([".indexOf(line.charAt(start)) >= 0;
      int open = call > start && close[call] == last - 1 ? call - start : -1;
      columns.add(new Column(line.substring(start, last), start, apart, group, open));
      if (columns.size() > MOST) {
        return List.of();
      }
    }
    return columns;
  }

  /** Some printers put no space before an address or a module in square brackets. */
  private static boolean startsColumn(String line, int at) {
    return line.startsWith("[0x", at) || line.startsWith("[/", at);
  }

  /**
   * For each opening bracket, the index of its partner. An unclosed parenthesis runs to the end of
   * the line.
   */
  private static int[] closers(String line) {
    int[] close = new int[line.length()];
    int[] open = new int[line.length()];
    int[] unclosed = new int[OPENERS.length()];
    int depth = 0;
    for (int at = 0; at < line.length(); at++) {
      char c = line.charAt(at);
      int kind;
      if (Character.isLetterOrDigit(c)) {
        continue;
      }
      if (c == '"') {
        close[at] = closingQuote(line, at);
        at = Math.max(at, close[at]);
      } else if (c == '\'' && depth > 0 && line.startsWith("'", at + 2)) {
        at += 2;
      } else if ((kind = OPENERS.indexOf(c)) >= 0 && (c != '<' || !isOperator(line, at))) {
        open[depth++] = at;
        unclosed[kind]++;
      } else if ((kind = CLOSERS.indexOf(c)) >= 0
          && unclosed[kind] > 0
          && (c != '>' || (line.charAt(open[depth - 1]) == '<' && !isOperator(line, at)))) {
        int inner;
        do {
          inner = OPENERS.indexOf(line.charAt(open[--depth]));
          unclosed[inner]--;
        } while (inner != kind);
        close[open[depth]] = at;
      }
    }
    for (int at = 0; at < depth; at++) {
      close[open[at]] = line.charAt(open[at]) == '(' ? line.length() : 0;
    }
    return close;
  }

  private static int closingQuote(String line, int open) {
    for (int at = open + 1;
        at < line.length() && line.charAt(Math.max(open - 1, 0)) != '\\';
        at++) {
      if (line.charAt(at) == '"') {
        return at;
      }
      at += line.charAt(at) == '\\' ? 1 : 0;
    }
    return 0;
  }

  private static boolean isOperator(String line, int at) {
    return line.startsWith("operator", at - 8)
        || (line.startsWith("operator", at - 9) && line.charAt(at - 1) == line.charAt(at))
        || line.startsWith("->", at - 1);
  }
}
