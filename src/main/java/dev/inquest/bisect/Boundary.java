package dev.inquest.bisect;

import dev.inquest.model.search.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The result of bisecting numbered points, such as releases or pass limits: the highest known to be
 * good and the lowest known to be bad. Any between them were skipped.
 *
 * @param good one less than the lowest point that was searched, when none was good
 */
public record Boundary(int good, int bad) {
  private static final int MOST_SKIPS = 30;

  /**
   * Bisects between the two ends.
   *
   * @param first points to try before any other
   * @param width how many probes run at once
   */
  public Boundary narrow(List<Integer> first, int width, Function<Integer, Verdict> probe) {
    try (var jobs = new Jobs<>(width, probe)) {
      var line = new Line(this, first, jobs);
      jobs.narrow(line);
      return new Boundary(line.good, line.bad);
    }
  }

  public boolean isExact() {
    return bad == good + 1;
  }

  private static final class Line implements Jobs.Order<Integer> {
    private final List<Integer> first;
    private final Jobs<Integer, Verdict> jobs;
    private final TreeSet<Integer> started = new TreeSet<>();
    private final Set<Integer> skipped = new HashSet<>();
    private int good;
    private int bad;

    Line(Boundary ends, List<Integer> first, Jobs<Integer, Verdict> jobs) {
      this.first = first;
      this.jobs = jobs;
      good = ends.good;
      bad = ends.bad;
    }

    @Override
    public void update() {
      for (int point : started) {
        if (isOpen(point)) {
          jobs.result(point).ifPresent(verdict -> take(point, verdict));
        }
      }
    }

    private void take(int point, Verdict verdict) {
      switch (verdict) {
        case GOOD -> good = point;
        case BAD -> bad = point;
        case SKIP -> skipped.add(point);
      }
    }

    @Override
    public boolean isOpen(Integer point) {
      return point > good && point < bad && !skipped.contains(point);
    }

    @Override
    public Optional<Integer> next(List<Integer> underWay) {
      Optional<Integer> next =
          first.stream()
              .filter(point -> isOpen(point) && !started.contains(point))
              .findFirst()
              .or(this::middleOfWidestGap)
              .filter(_ -> skipped.size() < MOST_SKIPS);
      next.ifPresent(started::add);
      return next;
    }

    private Optional<Integer> middleOfWidestGap() {
      var ends =
          new ArrayList<>(good < bad ? started.subSet(good, false, bad, false) : Set.<Integer>of());
      ends.add(bad);
      int from = good;
      int widest = 0;
      int previous = good;
      for (int end : ends) {
        if (end - previous > widest) {
          from = previous;
          widest = end - previous;
        }
        previous = end;
      }
      return widest < 2 ? Optional.empty() : Optional.of(from + widest / 2);
    }
  }
}
