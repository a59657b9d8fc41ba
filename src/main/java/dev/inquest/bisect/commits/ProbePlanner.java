package dev.inquest.bisect.commits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;

/**
 * Plans the probes of a straight history for the least expected time, where a build takes longer
 * the more the checkout's move makes it compile.
 *
 * <p>Choosing greedily by information per second works badly: it creeps towards a far commit in
 * cheap steps, and still pays for the distance. So the candidates are cut at a few dozen places,
 * and dynamic programming finds the best whole search over those.
 */
final class ProbePlanner {
  private static final int CUTS = 24;

  /** Until one is timed, a build that compiles nothing takes this part of a full one. */
  private static final double IDLE = 0.05;

  /** The units that differ between two commits; -1 is the commit before the range. */
  interface Rebuilds {
    BitSet between(int from, int to);
  }

  record Build(int commit, double seconds) {}

  private final Rebuilds rebuilds;
  private final int units;
  private final List<Build> builds;
  private final boolean cached;
  private final double fixed;
  private final double perUnit;

  /**
   * @param builds in order, the full one first
   * @param cached whether what any earlier build compiled comes for free
   */
  ProbePlanner(Rebuilds rebuilds, int units, List<Build> builds, boolean cached) {
    this.rebuilds = rebuilds;
    this.units = Math.max(1, units);
    this.builds = builds;
    this.cached = cached;
    double full = builds.getFirst().seconds;
    var points =
        new ArrayList<>(List.of(new double[] {0, IDLE * full}, new double[] {this.units, full}));
    for (int i = 1; i < builds.size(); i++) {
      int commit = builds.get(i).commit;
      int compiled =
          builds.subList(cached ? 0 : i - 1, i).stream()
              .mapToInt(before -> rebuilds.between(before.commit, commit).cardinality())
              .min()
              .orElseThrow();
      points.add(new double[] {compiled, builds.get(i).seconds});
    }
    // A line through them, by least squares.
    double x = points.stream().mapToDouble(p -> p[0]).average().orElseThrow();
    double y = points.stream().mapToDouble(p -> p[1]).average().orElseThrow();
    double slope =
        points.stream().mapToDouble(p -> (p[0] - x) * (p[1] - y)).sum()
            / points.stream().mapToDouble(p -> (p[0] - x) * (p[0] - x)).sum();
    perUnit = Math.max(0, slope);
    fixed = Math.max(y - perUnit * x, IDLE * full / 5);
  }

  /** The commit to probe next, of the candidates from {@code first} to {@code tip}. */
  int next(int first, int tip, double[] weights) {
    int[] cuts = cuts(first, tip, weights);
    int last = cuts.length - 1;
    var steps = new BitSet[last];
    Arrays.setAll(steps, i -> rebuilds.between(cuts[i], cuts[i + 1]));
    double[][] move = new double[cuts.length][cuts.length];
    for (int i = 0; i < last; i++) {
      var compiled = new BitSet();
      for (int j = i + 1; j <= last; j++) {
        compiled.or(steps[j - 1]);
        move[i][j] = fixed + perUnit * compiled.cardinality();
      }
    }
    boolean lowBuilt = builds.stream().anyMatch(build -> build.commit == cuts[0]);
    boolean highBuilt = builds.stream().anyMatch(build -> build.commit == tip);
    // The remaining time, weighted by its probability, when the culprit is between two cuts and the
    // checkout is at the lower or the higher.
    double[][] fromLow = new double[cuts.length][cuts.length];
    double[][] fromHigh = new double[cuts.length][cuts.length];
    double[] below = new double[cuts.length];
    for (int i = 0; i < last; i++) {
      double[] inside = Arrays.copyOfRange(weights, cuts[i] + 1, cuts[i + 1] + 1);
      double chance = Arrays.stream(inside).sum();
      double bits = Arrays.stream(inside).map(w -> w * Chooser.log2(chance / w)).sum();
      below[i + 1] = below[i] + chance;
      fromLow[i][i + 1] = bits * (fixed + (move[i][i + 1] - fixed) / 3);
      fromHigh[i][i + 1] = fromLow[i][i + 1];
    }
    boolean atLow = builds.getLast().commit < first;
    int best = cuts[1];
    for (int width = 2; width <= last; width++) {
      for (int i = 0, j = width; j <= last; i++, j++) {
        fromLow[i][j] = Double.POSITIVE_INFINITY;
        fromHigh[i][j] = Double.POSITIVE_INFINITY;
        boolean either = cached && (i > 0 || lowBuilt) && (j < last || highBuilt);
        for (int k = i + 1; k < j; k++) {
          double nearer = Math.min(move[i][k], move[k][j]);
          double rest = fromHigh[i][k] + fromLow[k][j];
          double low = rest + (below[j] - below[i]) * (either ? nearer : move[i][k]);
          double high = rest + (below[j] - below[i]) * (either ? nearer : move[k][j]);
          if (width == last && (atLow ? low < fromLow[i][j] : high < fromHigh[i][j])) {
            best = cuts[k];
          }
          fromLow[i][j] = Math.min(fromLow[i][j], low);
          fromHigh[i][j] = Math.min(fromHigh[i][j], high);
        }
      }
    }
    return best;
  }

  /** Both ends, and the two sides of each commit at a quantile of the weights. */
  private static int[] cuts(int first, int tip, double[] weights) {
    double share = Arrays.stream(weights, first, tip + 1).sum() / CUTS;
    var cuts = new TreeSet<>(List.of(first - 1, tip));
    double sum = 0;
    for (int commit = first; commit <= tip; commit++) {
      int before = (int) (sum / share);
      sum += weights[commit];
      if ((int) (sum / share) > before) {
        cuts.addAll(List.of(commit - 1, commit));
      }
    }
    return cuts.stream().mapToInt(cut -> cut).toArray();
  }
}
