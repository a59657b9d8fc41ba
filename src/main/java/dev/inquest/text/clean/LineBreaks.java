package dev.inquest.text.clean;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.binary.Bytes;
import dev.inquest.text.match.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;

/** Finds where lines end, also when a logger has escaped the breaks or a web page lost them. */
final class LineBreaks {
  /** Longer lines are cut into pieces. Real command lines stay well below it. */
  private static final int LONGEST = 1 << 20;

  private static final Regex SYSLOG_BREAK =
      Regex.of(
          "#012(?! +pc | +0x\\h+ )|<br ?/?>|(?:&#(?:13|x0?[dD]);)?&#(?:0?10|x0?[aA]);|(?<=note:"
              + " delayed at) ++(?=0: )");
  private static final Regex LOST_BREAK =
      Regex.of(
          " (?=#\\d+ +(?:0x\\h{4}|pc \\h{4}))| (?=# (?:# )?(?:SIG|EXCEPTION_|Problematic frame|[CV]"
              + " +\\[))");

  private final byte[] block;
  private final long base;
  private final List<WorkingLine> rows = new ArrayList<>();

  private LineBreaks(byte[] block, long base) {
    this.block = block;
    this.base = base;
  }

  static List<WorkingLine> split(Bytes bytes, long start, long end) {
    return new LineBreaks(bytes.toArray(start, Math.toIntExact(end - start)), start).split();
  }

  private List<WorkingLine> split() {
    int from = 0;
    while (from < block.length) {
      int limit = (int) Math.min(block.length, (long) from + LONGEST);
      int to = from;
      while (to < limit && block[to] != '\n' && block[to] != '\r' && !isGap(to)) {
        to++;
      }
      addLine(from, to);
      from = afterBreak(to);
    }
    return rows;
  }

  /** Two or more NUL bytes, which a log has where a power cut lost some of it. */
  private boolean isGap(int at) {
    return block[at] == 0 && at + 1 < block.length && block[at + 1] == 0;
  }

  /** A line end that was converted twice has two carriage returns before its line feed. */
  private int afterBreak(int end) {
    int at = end;
    if (at < block.length && isGap(at)) {
      while (at < block.length && block[at] == 0) {
        at++;
      }
      return at;
    }
    while (at < block.length && at < end + 2 && block[at] == '\r') {
      at++;
    }
    return (at < block.length && block[at] == '\n') ? at + 1 : Math.min(at, end + 1);
  }

  private void addLine(int from, int to) {
    // One character for each byte, so that a match's position is an offset.
    String raw = new String(block, from, to - from, ISO_8859_1);
    List<QuotedText.Piece> quoted = QuotedText.lines(raw);
    if (!quoted.isEmpty()) {
      quoted.forEach(line -> addPiece(from + line.start(), from + line.end(), line.depth()));
      return;
    }
    int at = from;
    for (MatchResult gap : hiddenBreaks(raw)) {
      addPiece(at, from + gap.start(), 0);
      at = from + gap.end();
    }
    addPiece(at, to, 0);
  }

  private static List<MatchResult> hiddenBreaks(String raw) {
    List<MatchResult> breaks = SYSLOG_BREAK.all(raw);
    if (breaks.isEmpty() && raw.indexOf('#') != raw.lastIndexOf('#')) {
      List<MatchResult> lost = LOST_BREAK.all(raw);
      return lost.size() > 1 ? lost : breaks;
    }
    return breaks;
  }

  private void addPiece(int from, int to, int escapes) {
    String text = QuotedText.unescaped(new String(block, from, to - from, UTF_8), escapes);
    rows.add(
        new WorkingLine(
            MarkupStripper.withoutLinksAndEscapes(
                Characters.plain(MarkupStripper.withoutEntities(text))),
            base + from,
            base + to));
  }
}
