package dev.inquest.text.clean;

import java.util.ArrayList;
import java.util.List;

/**
 * Removes the second copy where every line appears twice, as when a logger writes to both stdout
 * and stderr.
 */
final class DoubledLines {
  /** Fewer pairs in a row could be recursion. */
  private static final int FEWEST_PAIRS = 3;

  private DoubledLines() {}

  static List<WorkingLine> undo(List<WorkingLine> rows) {
    var kept = new ArrayList<WorkingLine>(rows.size());
    int at = 0;
    while (at < rows.size()) {
      int end = at;
      while (repeats(rows, end) && !repeats(rows, end + 1)) {
        end += 2;
      }
      if (end - at < 2 * FEWEST_PAIRS) {
        kept.add(rows.get(at++));
        continue;
      }
      for (; at < end; at += 2) {
        kept.add(rows.get(at));
      }
    }
    return kept;
  }

  private static boolean repeats(List<WorkingLine> rows, int at) {
    return at + 1 < rows.size()
        && !rows.get(at).prefix.isEmpty()
        && rows.get(at).text.equals(rows.get(at + 1).text);
  }
}
