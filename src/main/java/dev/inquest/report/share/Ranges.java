package dev.inquest.report.share;

import dev.inquest.model.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The bytes that some spans of one input cover. */
final class Ranges {
  private final TreeMap<Long, Span> byStart = new TreeMap<>();

  Ranges(Collection<Span> spans) {
    var sorted = new ArrayList<>(spans);
    sorted.sort(Comparator.comparingLong(Span::start));
    for (Span span : sorted) {
      Map.Entry<Long, Span> last = byStart.lastEntry();
      if (last != null && span.start() <= last.getValue().end()) {
        byStart.put(last.getKey(), last.getValue().union(span));
      } else {
        byStart.put(span.start(), span);
      }
    }
  }

  /** An empty range counts as the byte at its start. */
  boolean overlap(long start, long end) {
    Map.Entry<Long, Span> before = byStart.lowerEntry(Math.max(end, start + 1));
    return before != null && start < before.getValue().end();
  }

  /** In order, and apart. */
  List<Span> merged() {
    return List.copyOf(byStart.values());
  }
}
