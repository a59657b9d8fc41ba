package dev.inquest.text.clean;

import dev.inquest.text.match.Brackets;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Joins lines that a terminal cut at its last column, or that mail broke between words. Nothing is
 * joined until frames or brackets that run on into the next line prove the width.
 */
final class Wraps {
  private static final int NARROWEST = 60;
  private static final int WIDEST_MAIL = 100;
  private static final Set<Integer> USUAL_TERMINALS = Set.of(80, 100, 120, 132);
  private static final int PROOF = 2;

  private static final String FRAME =
      "(?:\\* )?(?:frame )?#\\d++:?\\s++\\S|\\d++[:#]\\s++\\S|\\d++\\.\\s++\\S|\\d++"
          + " ++\\S++\\s++0x\\h{6}|(?:at|by) 0x\\h++:|@\\s++0x|0x\\h{6,}+ [\\w(]|[CVjJv] "
          + " \\S|\\h\\h \\h{8}`|\\S+\\(\\w*+\\+0x\\h++\\) ?\\[|at \\S++$";
  private static final Shape FRAME_START = Shape.of("^\\s*+(?:" + FRAME + ")");
  private static final Shape SURE_START =
      Shape.of(
          "^\\s*+(?:(?:frame )?#\\d++:?\\s++(?:0x\\h|pc |\\[)|\\d++: ++0x\\h++ - |(?:at|by)"
              + " 0x\\h++:|\\d++  ?\\S++\\s++0x\\h{8}|\\d\\.\t|\\{\\{\\{|Stack dump|PLEASE |note:"
              + " |\\$ |stack backtrace:|\\(gdb\\)|>>> |collect2: |[\\w.+-]++: error: )");
  private static final Shape LIKELY_START =
      Shape.of(
          "^(?:[\\w.+/-]++(?: \\w++){0,3}+ ?:(?: |$)|[^\\s(]+:\\d++:|[A-Z]{4,} |\\[[\\d .]"
              + "|[*=-]{3}|\\(lldb\\)|thread '|[Ii]n function|Please |Thread \\d|Program |See <"
              + "|Segmentation fault|Aborted|No locals|end of query|\\w++ \\w++ version \\d|# )");

  private final List<Row> rows;
  private final Map<Integer, Integer> terminalProof = new HashMap<>();
  private int mailProof;
  private int mailWidth;

  /** Lines between blank ones; {@code breakable} is the widest that has a space to break at. */
  private record Paragraph(int from, int to, int margin, int widest, int breakable) {}

  private Wraps(List<Row> rows) {
    this.rows = rows;
  }

  static List<Row> undo(List<Row> rows) {
    var wraps = new Wraps(rows);
    List<Paragraph> paragraphs = wraps.paragraphs();
    paragraphs.forEach(wraps::weigh);
    var joined = new ArrayList<Row>(rows.size());
    for (Paragraph paragraph : paragraphs) {
      wraps.join(paragraph, joined);
    }
    return joined;
  }

  private List<Paragraph> paragraphs() {
    var paragraphs = new ArrayList<Paragraph>();
    for (int from = 0, to; from < rows.size(); from = to) {
      int margin = Integer.MAX_VALUE;
      int widest = 0;
      int breakable = 0;
      for (to = from; to < rows.size() && !rows.get(to).text.isBlank(); to++) {
        Row row = rows.get(to);
        margin = Math.min(margin, row.margin());
        widest = Math.max(widest, row.width);
        if (row.width > breakable && row.text.strip().contains(" ")) {
          breakable = row.width;
        }
      }
      to = Math.max(to, from + 1);
      paragraphs.add(new Paragraph(from, to, margin, widest, breakable));
    }
    return paragraphs;
  }

  private void weigh(Paragraph paragraph) {
    int cuts = 0;
    int breaks = 0;
    for (int at = paragraph.from; at + 1 < paragraph.to; at++) {
      Row row = rows.get(at);
      Row next = rows.get(at + 1);
      boolean full = row.width == paragraph.widest;
      if (paragraph.widest < NARROWEST
          || !(full
              || (paragraph.breakable <= WIDEST_MAIL && isFilled(row, next, paragraph.breakable)))
          || !runsOn(next, paragraph)) {
        continue;
      }
      int weight = isOpen(row.text) ? PROOF : FRAME_START.isIn(row.text) ? 1 : 0;
      if (full && USUAL_TERMINALS.contains(shownWidth(row, next, paragraph))) {
        cuts += PROOF;
      } else if (full && row.width >= 80) {
        cuts += weight;
      } else {
        breaks += weight;
      }
    }
    if (cuts > breaks) {
      terminalProof.merge(paragraph.widest, cuts, Integer::sum);
    } else if (breaks > 0 && paragraph.breakable <= WIDEST_MAIL) {
      mailProof += breaks + cuts;
      mailWidth = Math.max(mailWidth, paragraph.breakable);
    }
  }

  private void join(Paragraph paragraph, List<Row> joined) {
    int proof = terminalProof.getOrDefault(paragraph.widest, 0);
    boolean cut = proof >= PROOF && proof >= mailProof;
    boolean broken = !cut && mailProof >= PROOF && paragraph.breakable <= mailWidth;
    for (int at = paragraph.from; at < paragraph.to; at++) {
      Row head = rows.get(at);
      joined.add(head);
      if (!cut && !broken) {
        continue;
      }
      var text = new StringBuilder(head.text);
      for (; at + 1 < paragraph.to; at++) {
        Row row = rows.get(at);
        Row next = rows.get(at + 1);
        if (cut && row.width == paragraph.widest && !SURE_START.isIn(next.text)) {
          text.append(rest(head, next, paragraph));
        } else if (cut
            ? row.width == paragraph.widest - 1 && isOpen(row.text) && runsOn(next, paragraph)
            : isFilled(row, next, mailWidth) && runsOn(next, paragraph)) {
          text.append(row.text.endsWith(" ") ? "" : " ").append(rest(head, next, paragraph));
        } else {
          break;
        }
        head.end = next.end;
      }
      head.text = text.toString();
    }
  }

  /** A piece can start with what only looks like a prefix, such as the end of a template. */
  private static String rest(Row head, Row piece, Paragraph paragraph) {
    int shared = head.prefix.isBlank() ? 0 : LearnedPrefixes.length(head.prefix, piece.prefix);
    if (shared > 0) {
      return (piece.prefix + piece.text)
          .substring(Math.min(head.prefix.length(), piece.prefix.length()) + paragraph.margin);
    }
    return (piece.prefix + piece.text).substring(paragraph.margin);
  }

  /** The width without what was put before every line after the wrapping. */
  private static int shownWidth(Row row, Row next, Paragraph paragraph) {
    return row.width - next.prefix.length() - paragraph.margin;
  }

  /** Whether the next line's first word would not have fitted. */
  private static boolean isFilled(Row row, Row next, int width) {
    String following = next.text.strip();
    int space = following.indexOf(' ');
    return row.width + 1 + (space < 0 ? following.length() : space) > width;
  }

  private static boolean runsOn(Row next, Paragraph paragraph) {
    String text = next.text.stripLeading();
    return next.margin() == paragraph.margin
        && !FRAME_START.isIn(text)
        && !SURE_START.isIn(text)
        && !LIKELY_START.isIn(text);
  }

  private static boolean isOpen(String text) {
    int tick = text.lastIndexOf(" `");
    return Brackets.unclosed(text) > 0
        || (tick >= 0 && text.indexOf('\'', tick) < 0 && text.indexOf('`', tick + 2) < 0);
  }
}
