package dev.inquest.bisect.compiler.passes;

import dev.inquest.model.Probe.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The highest limit known to be good and the lowest known to be bad. Any between were skipped.
 *
 * @param good one less than the lowest limit that was searched, when none was good
 */
record Boundary(int good, int bad) {
  private static final int MOST_SKIPS = 30;

  /**
   * Narrows {@code start} down.
   *
   * @param first limits to try before any other
   * @param width how many limits {@code probe} can try at once
   */
  static Boundary narrow(
      Boundary start,
      List<Integer> first,
      int width,
      Function<List<Integer>, List<Verdict>> probe) {
    int good = start.good();
    int bad = start.bad();
    var skipped = new TreeSet<Integer>();
    List<Integer> limits =
        first.stream()
            .filter(limit -> limit > start.good() && limit < start.bad())
            .distinct()
            .sorted()
            .toList();
    do {
      List<Verdict> verdicts = probe.apply(limits);
      for (int i = 0; i < limits.size() && limits.get(i) < bad; i++) {
        switch (verdicts.get(i)) {
          case GOOD -> good = limits.get(i);
          case BAD -> bad = limits.get(i);
          case SKIP -> skipped.add(limits.get(i));
        }
      }
      limits = withinWidestGap(good, bad, skipped, width);
    } while (!limits.isEmpty() && skipped.size() < MOST_SKIPS);
    return new Boundary(good, bad);
  }

  boolean isExact() {
    return bad == good + 1;
  }

  private static List<Integer> withinWidestGap(
      int good, int bad, TreeSet<Integer> skipped, int width) {
    var ends = new ArrayList<>(skipped.subSet(good, false, bad, false));
    ends.add(bad);
    int from = good;
    long widest = 0;
    int previous = good;
    for (int end : ends) {
      if (end - previous > widest) {
        from = previous;
        widest = (long) end - previous;
      }
      previous = end;
    }
    var limits = new TreeSet<Integer>();
    for (int i = 1; i <= width; i++) {
      limits.add(from + (int) (widest * i / (width + 1)));
    }
    limits.remove(from);
    return List.copyOf(limits);
  }
}
