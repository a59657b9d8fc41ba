package dev.inquest.text.clean;

import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * A run of non-blank lines as they looked when they were wrapped: without any prefix or margin that
 * was later added to all of them.
 */
final class Paragraph {
  /**
   * Mail's {@code > >} is at most this long. A longer prefix is a logger's, and so marks a new
   * line.
   */
  private static final int LONGEST_QUOTE = 6;

  final List<WorkingLine> rows;
  final int widest;

  /** The width of the widest line that has a space to break at. */
  final int breakable;

  private final String[] shown;

  private Paragraph(List<WorkingLine> rows) {
    this.rows = rows;
    this.shown = new String[rows.size()];
    String common = rows.getFirst().prefix;
    for (WorkingLine row : rows) {
      common = row.prefix.length() < common.length() ? row.prefix : common;
    }
    int left = Integer.MAX_VALUE;
    int right = Integer.MAX_VALUE;
    for (int at = 0; at < shown.length; at++) {
      WorkingLine row = rows.get(at);
      String whole = row.prefix.isEmpty() ? row.text : row.prefix + row.text;
      shown[at] = whole.substring(LearnedPrefixes.length(common, whole));
      left = Math.min(left, shown[at].length() - shown[at].stripLeading().length());
      right = Math.min(right, shown[at].length() - shown[at].stripTrailing().length());
    }
    int wide = 0;
    int spaced = 0;
    for (int at = 0; at < shown.length; at++) {
      shown[at] = shown[at].substring(left, Math.max(left, shown[at].length() - right));
      wide = Math.max(wide, shown[at].length());
      if (shown[at].length() > spaced && shown[at].strip().contains(" ")) {
        spaced = shown[at].length();
      }
    }
    this.widest = wide;
    this.breakable = spaced;
  }

  /** Each blank line is a paragraph of its own. */
  static List<Paragraph> split(List<WorkingLine> rows) {
    var paragraphs = new ArrayList<Paragraph>();
    for (int from = 0, to; from < rows.size(); from = to) {
      to = from + 1;
      while (to < rows.size()
          && !rows.get(from).text.isBlank()
          && continues(rows.get(to - 1), rows.get(to))) {
        to++;
      }
      paragraphs.add(new Paragraph(rows.subList(from, to)));
    }
    return paragraphs;
  }

  private static boolean continues(WorkingLine above, WorkingLine row) {
    // "Ann wrote:" and the quotation below it are two paragraphs, even with no blank line between.
    if (above.prefix.isEmpty()
        && above.text.stripTrailing().endsWith(":")
        && row.prefix.startsWith(">")) {
      return false;
    }
    // A ">" alone on a line may be the wrapped end of a C++ template, and not an empty quoted line.
    return !row.text.isBlank() || row.prefix.strip().length() > above.prefix.length();
  }

  String shown(int at) {
    return shown[at];
  }

  /** Whether the line reaches the edge. Some terminals pad the others with spaces. */
  boolean isFull(int at) {
    return shown[at].length() == widest && !shown[at].endsWith("  ");
  }

  /** Whether the first word of the next line would not have fitted in the width. */
  boolean isFilled(int at, int width) {
    String next = shown[at + 1].strip();
    int space = next.indexOf(' ');
    return shown[at].length() + 1 + (space < 0 ? next.length() : space) > width;
  }

  boolean isIndented(int at) {
    return !shown[at].isEmpty() && shown[at].charAt(0) <= ' ';
  }

  /** Whether the next line could be the rest of this one. */
  boolean mayContinue(int at) {
    String prefix = rows.get(at + 1).prefix.strip();
    boolean logged =
        prefix.length() > LONGEST_QUOTE
            && LearnedPrefixes.length(prefix, rows.get(at).prefix) > 0
            && shown[at + 1].startsWith(prefix);
    return !logged && !isIndented(at + 1) && !LineEnds.likelyStarts(rows.get(at + 1).text);
  }

  /**
   * True if the line is a complete frame, and joining the next line to it would not give a better
   * one.
   */
  boolean isWhole(int at, String glue) {
    String text = rows.get(at).text.strip();
    String next = shown[at + 1];
    FrameLine alone =
        (text.endsWith("]") || LineEnds.startsFrame(text)) && !LineEnds.startsFrame(next)
            ? FrameReader.read(text)
            : null;
    if (alone == null
        || alone.isWeak()
        || alone.hasExtraWords()
        || alone.frame().inlined()
        || LineEnds.isOpen(text)
        || StringUtils.countMatches(text, '<') > StringUtils.countMatches(text, '>')
        || (alone.endsInName() && !text.endsWith(")"))) {
      return false;
    }
    FrameLine joined = FrameReader.read(text(at) + glue + next);
    return joined == null
        || joined.hasExtraWords()
        || (text(at).endsWith(")")
            && next.matches("\\p{L}++:? .*")
            && !next.matches("(?:const|at|from|in) .*"));
  }

  /** The row's text, with only those spaces at its end that were shown. */
  String text(int at) {
    int spaces = shown[at].length() - shown[at].stripTrailing().length();
    return rows.get(at).text.stripTrailing() + " ".repeat(spaces);
  }
}
