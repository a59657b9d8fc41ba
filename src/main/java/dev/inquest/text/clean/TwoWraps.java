package dev.inquest.text.clean;

import java.util.ArrayList;
import java.util.List;

/**
 * Handles text that was wrapped twice: by an 80-column terminal, and then by mail. It undoes the
 * mail's breaks and leaves the terminal's to {@link Wraps}. The sign of such text is two lines that
 * together fill exactly 80 columns and continue on a third.
 */
final class TwoWraps {
  private static final int WIDTH = 80;
  private static final int NARROWEST_MAIL = 68;

  private TwoWraps() {}

  static boolean isProven(List<Paragraph> paragraphs) {
    for (Paragraph lines : paragraphs) {
      for (int at = 0; lines.widest <= WIDTH && at + 2 < lines.rows.size(); at++) {
        if (joinedWidth(lines, at) == WIDTH && isBroken(lines, at) && isCutAfter(lines, at)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * True if the second line of a pair breaks off early, where mail alone would have fitted the next
   * word.
   */
  private static boolean isCutAfter(Paragraph lines, int at) {
    String text = lines.rows.get(at).text;
    boolean open = LineEnds.isOpen(text + " " + lines.shown(at + 1));
    String next = lines.shown(at + 2);
    boolean mayContinue =
        lines.mayContinue(at + 1)
            || (open && !next.startsWith("  ") && !LineEnds.likelyStarts(next));
    return lines.breakable < WIDTH
        && mayContinue
        && ((!lines.isFilled(at + 1, NARROWEST_MAIL)
                && (open || LineEnds.startsFrame(text) || text.contains("error: ")))
            || (LineEnds.endsMidPhrase(text) && !lines.shown(at + 1).contains(" ")));
  }

  static List<WorkingLine> undoMail(List<Paragraph> paragraphs) {
    var joined = new ArrayList<WorkingLine>();
    for (Paragraph lines : paragraphs) {
      for (int at = 0; at < lines.rows.size(); at++) {
        WorkingLine head = lines.rows.get(at);
        joined.add(head);
        if (at + 1 < lines.rows.size() && isBroken(lines, at)) {
          head.text = lines.text(at) + " " + lines.shown(at + 1);
          head.end = lines.rows.get(++at).end;
        }
      }
    }
    return joined;
  }

  private static boolean isBroken(Paragraph lines, int at) {
    int width = joinedWidth(lines, at);
    if (width > WIDTH
        || lines.isIndented(at + 1)
        || !lines.isFilled(at, Math.max(lines.breakable, NARROWEST_MAIL))) {
      return false;
    }
    String next = lines.rows.get(at + 1).text;
    boolean frame = LineEnds.startsFrame(next) && !next.startsWith("at ");
    return width == WIDTH ? !LineEnds.surelyStarts(next) && !frame : lines.mayContinue(at);
  }

  private static int joinedWidth(Paragraph lines, int at) {
    return lines.shown(at).length() + 1 + lines.shown(at + 1).length();
  }
}
