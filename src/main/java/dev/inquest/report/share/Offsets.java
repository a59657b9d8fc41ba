package dev.inquest.report.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.report.redact.Redactor;
import java.util.List;
import java.util.TreeMap;

/** Where each byte of a text lies after it has been redacted. */
final class Offsets {
  /** From the end of each edit in the original, to its end in the result. */
  private final TreeMap<Long, Long> ends = new TreeMap<>();

  Offsets(String text, List<Redactor.Edit> edits) {
    long before = 0;
    long after = 0;
    int from = 0;
    ends.put(0L, 0L);
    for (Redactor.Edit edit : edits) {
      long kept = bytes(text.substring(from, edit.start()));
      before += kept + bytes(text.substring(edit.start(), edit.end()));
      after += kept + bytes(edit.replacement());
      ends.put(before, after);
      from = edit.end();
    }
  }

  long moved(long offset) {
    var previous = ends.floorEntry(Math.max(0, offset));
    var next = ends.higherEntry(offset);
    long moved = previous.getValue() + offset - previous.getKey();
    return next == null ? moved : Math.min(moved, next.getValue());
  }

  static long bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
