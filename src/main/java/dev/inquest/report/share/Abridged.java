package dev.inquest.report.share;

import dev.inquest.model.Span;
import dev.inquest.text.Document;
import dev.inquest.text.clean.Line;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Some lines of a log, with a mark for each gap, and where each of them went. */
public final class Abridged {
  private static final Pattern MARK =
      Pattern.compile("\\[\\.\\.\\. \\d++ \\w++ left out \\.\\.\\.]");

  /** Lines are not counted in a longer gap, which can be gigabytes. */
  private static final long LONGEST_COUNTED = 8 << 20;

  private record Placed(long originalEnd, long start, long end) {}

  private final Document log;
  private final StringBuilder text = new StringBuilder();
  private final TreeMap<Long, Placed> placed = new TreeMap<>();
  private long size;
  private long taken;

  Abridged(Document log) {
    this.log = log;
  }

  public static boolean isMark(String line) {
    return MARK.matcher(line).matches();
  }

  /** Puts {@code content} in the line's place. Lines come in order. */
  void add(Line line, String content) {
    skipTo(line.start());
    long start = size;
    append(content);
    placed.put(line.start(), new Placed(line.end(), start, size));
    append("\n");
    taken = Math.max(taken, line.end());
  }

  String finish() {
    skipTo(log.size());
    return text.toString();
  }

  /** A span of which no line is left becomes empty. */
  Span moved(Span span) {
    Map.Entry<Long, Placed> first = placed.floorEntry(span.start());
    if (first == null || first.getValue().originalEnd() <= span.start()) {
      first = placed.ceilingEntry(span.start());
    }
    Map.Entry<Long, Placed> last = placed.lowerEntry(span.end());
    return first == null || last == null || last.getKey() < first.getKey()
        ? new Span(span.input(), 0, 0)
        : new Span(span.input(), first.getValue().start(), last.getValue().end());
  }

  private void skipTo(long offset) {
    long gap = offset - taken;
    if (gap > LONGEST_COUNTED) {
      append("[... " + (gap >> 20) + " MiB left out ...]\n");
    } else if (gap > 0) {
      // Between the lines of a log in JSON there are only quotes and escapes.
      String skipped = log.text(taken, offset).replaceAll("^(?:\\\\+[rn]|#012)++$", "");
      long lines = skipped.strip().lines().count();
      if (lines > 0) {
        append("[... " + lines + (lines == 1 ? " line" : " lines") + " left out ...]\n");
      }
    }
  }

  private void append(String piece) {
    text.append(piece);
    size += Offsets.bytes(piece);
  }
}
