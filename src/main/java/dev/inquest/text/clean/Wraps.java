package dev.inquest.text.clean;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins lines that a terminal cut at its last column, or that mail broke between words. Nothing is
 * joined until frames or brackets that run on into the next line prove the width.
 */
final class Wraps {
  private static final int NARROWEST = 60;
  private static final int WIDEST_MAIL = 100;
  private static final Set<Integer> USUAL_TERMINALS = Set.of(80, 100, 120, 132);
  private static final int PROOF = 2;

  /** The widest line seen may fall this far short of the width at which the mail was wrapped. */
  private static final int SLACK = 8;

  private final Map<Integer, Integer> terminalProof = new HashMap<>();
  private int mailProof;
  private int mailWidth = NARROWEST;

  private Wraps() {}

  static List<WorkingLine> undo(List<WorkingLine> rows) {
    var wraps = new Wraps();
    List<Paragraph> paragraphs = Paragraph.split(rows);
    if (TwoWraps.isProven(paragraphs)) {
      paragraphs = Paragraph.split(TwoWraps.undoMail(paragraphs));
    }
    paragraphs.forEach(wraps::weigh);
    var joined = new ArrayList<WorkingLine>(rows.size());
    for (Paragraph paragraph : paragraphs) {
      wraps.join(paragraph, joined);
    }
    return joined;
  }

  private void weigh(Paragraph lines) {
    int cuts = 0;
    int breaks = 0;
    for (int at = 0; at + 1 < lines.rows.size(); at++) {
      boolean reaches = lines.isFull(at) || lines.breakable <= WIDEST_MAIL;
      if (!reaches
          || LineEnds.isEnded(lines.rows.get(at).text)
          || lines.isWhole(at, lines.isFull(at) ? "" : " ")) {
        continue;
      }
      if (lines.isFull(at) && USUAL_TERMINALS.contains(lines.widest)) {
        boolean open = LineEnds.isOpen(lines.rows.get(at).text);
        boolean starts = LineEnds.likelyStarts(lines.rows.get(at + 1).text);
        cuts += !starts && (open || !lines.isIndented(at + 1)) ? PROOF : 0;
      } else if (lines.isFull(at) && lines.widest > WIDEST_MAIL) {
        cuts += weight(lines, at);
      } else if (lines.breakable <= WIDEST_MAIL
          && lines.isFilled(at, Math.max(lines.breakable, NARROWEST))) {
        breaks += weight(lines, at);
        cuts += lines.isFull(at) && lines.widest > 80 ? weight(lines, at) : 0;
      }
    }
    if (cuts > 0 && cuts >= breaks) {
      terminalProof.merge(lines.widest, cuts, Integer::sum);
    } else if (breaks > 0) {
      mailProof += breaks;
      mailWidth = Math.max(mailWidth, lines.breakable);
    }
  }

  /**
   * The strength of the evidence that the next line continues this one; {@link #PROOF} is enough by
   * itself.
   */
  private static int weight(Paragraph lines, int at) {
    // A cheap test first: in a deep stack, every next line is a frame.
    if (LineEnds.startsFrame(lines.rows.get(at + 1).text)) {
      return 0;
    }
    String text = lines.rows.get(at).text;
    int weight = LineEnds.isOpen(text) ? PROOF : LineEnds.startsFrame(text) ? 1 : 0;
    return weight > 0 && lines.mayContinue(at) ? weight : 0;
  }

  private void join(Paragraph lines, List<WorkingLine> joined) {
    int proof = terminalProof.getOrDefault(lines.widest, 0);
    boolean cut = proof >= PROOF && proof >= mailProof;
    if (!cut && (mailProof < PROOF || lines.breakable > mailWidth + SLACK)) {
      joined.addAll(lines.rows);
      return;
    }
    for (int at = 0; at < lines.rows.size(); at++) {
      WorkingLine head = lines.rows.get(at);
      var text = new StringBuilder(lines.text(at));
      for (; at + 1 < lines.rows.size(); at++) {
        String glue = cut ? afterCut(lines, at) : afterBreak(lines, at);
        if (glue == null) {
          break;
        }
        text.append(glue).append(lines.shown(at + 1));
        head.end = lines.rows.get(at + 1).end;
      }
      head.text = text.toString();
      joined.add(head);
    }
  }

  /**
   * What to put between a line and the next to undo a terminal's wrap; null if they are separate
   * lines.
   */
  private static @Nullable String afterCut(Paragraph lines, int at) {
    if (lines.isFull(at)) {
      return LineEnds.surelyStarts(lines.rows.get(at + 1).text) ? null : "";
    }
    // A space in the last column is often trimmed.
    return lines.shown(at).length() == lines.widest - 1 && weight(lines, at) > 0 ? " " : null;
  }

  private @Nullable String afterBreak(Paragraph lines, int at) {
    String text = lines.rows.get(at).text;
    boolean unfinished =
        LineEnds.endsMidPhrase(text)
            && !lines.isIndented(at + 1)
            && !LineEnds.surelyStarts(lines.rows.get(at + 1).text);
    if (!lines.isFilled(at, mailWidth)
        || LineEnds.isEnded(text)
        || !(unfinished || lines.mayContinue(at))) {
      return null;
    }
    return lines.shown(at).endsWith(" ") ? "" : " ";
  }
}
