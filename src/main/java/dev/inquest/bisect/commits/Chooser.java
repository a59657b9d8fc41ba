package dev.inquest.bisect.commits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Picks the most informative commit to probe: without skips, the weighted median. */
final class Chooser {
  /** However wrong the weights are, a search takes at most this many probes more than without. */
  private static final int SLACK = 3;

  private final double[] weights;
  private final int budget;
  private final boolean tryAll;
  private Supplier<Optional<ProbePlanner>> planner = Optional::empty;

  /**
   * @param bounded false when the user restricted the search to paths, so that the weights are no
   *     guess
   * @param tryAll whether to probe every commit of a broken stretch that hides the culprit
   */
  Chooser(double[] weights, boolean bounded, boolean tryAll) {
    this.weights = weights;
    this.tryAll = tryAll;
    budget = bounded ? (int) log2(weights.length) + SLACK : Integer.MAX_VALUE;
  }

  /** Takes build times into account while the candidates are linear and none is skipped. */
  void follow(Supplier<Optional<ProbePlanner>> value) {
    planner = value;
  }

  /** The next commit to probe while {@code running} are under way, or -1 when none is worth it. */
  int next(Candidates candidates, Collection<Integer> running) {
    var stretches = new UntestableRanges(candidates);
    if (!tryAll && stretches.hideTheCulprit()) {
      return -1;
    }
    boolean plain = running.isEmpty() && !candidates.skipped.intersects(candidates.left);
    int used = candidates.steps.size() - candidates.skipped.cardinality();
    double largestSide = plain ? Math.pow(2, budget - used - 1.0) : Double.POSITIVE_INFINITY;
    int first = candidates.left.nextSetBit(0);
    int tip = candidates.tip();
    if (plain && tip - first > 1 && candidates.isLine()) {
      int quickest = planner.get().map(plan -> plan.next(first, tip, weights)).orElse(-1);
      if (candidates.isOpen(quickest)
          && Math.max(quickest - first + 1, tip - quickest) <= largestSide) {
        return quickest;
      }
    }
    int best = -1;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (BitSet part : parts(candidates, running)) {
      var sums = new AncestorSums(candidates, part, weights);
      double total = sums.weight[candidates.tip()];
      int size = sums.count[candidates.tip()];
      for (int commit = part.nextSetBit(0); commit >= 0; commit = part.nextSetBit(commit + 1)) {
        if (!candidates.isOpen(commit) || running.contains(commit)) {
          continue;
        }
        int side = Math.max(sums.count[commit], size - sums.count[commit]);
        double score =
            side > largestSide
                ? -side
                : total * entropy(sums.weight[commit] / total) * stretches.testable(commit);
        if (score > bestScore) {
          best = commit;
          bestScore = score;
        }
      }
    }
    return best;
  }

  /** The groups of candidates that the probes under way will not tell apart. */
  private static List<BitSet> parts(Candidates candidates, Collection<Integer> running) {
    List<BitSet> parts = List.of(candidates.left);
    for (int commit : running) {
      BitSet ancestors = candidates.graph.ancestors(commit);
      var finer = new ArrayList<BitSet>();
      for (BitSet part : parts) {
        var inside = (BitSet) part.clone();
        var outside = (BitSet) part.clone();
        inside.and(ancestors);
        outside.andNot(ancestors);
        finer.add(inside);
        finer.add(outside);
      }
      finer.removeIf(BitSet::isEmpty);
      parts = finer;
    }
    return parts;
  }

  /** About how many more probes it will take. */
  int probesLeft(Candidates candidates) {
    int open = (int) candidates.left.stream().filter(candidates::isOpen).count();
    double total = candidates.left.stream().mapToDouble(commit -> weights[commit]).sum();
    double bits =
        candidates.left.stream().mapToDouble(commit -> surprise(weights[commit] / total)).sum();
    return Math.min(open, (int) Math.max(1, Math.ceil(bits)));
  }

  private static double entropy(double chance) {
    return surprise(chance) + surprise(1 - chance);
  }

  private static double surprise(double chance) {
    return chance <= 0 ? 0 : -chance * log2(chance);
  }

  static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }
}
