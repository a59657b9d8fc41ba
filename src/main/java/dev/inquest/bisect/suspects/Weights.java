package dev.inquest.bisect.suspects;

import dev.inquest.platform.Resources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * What each column of {@link Scores} is worth. A commit's chance is proportional to
 *
 * <pre>(UNEXPLAINED / commits + Σ factor × share) × Π factor ^ scale × age</pre>
 *
 * <p>The factors are in {@code weights.txt}, which the tests' {@code FitWeights} writes.
 */
record Weights(Map<String, Double> shares, Map<String, Double> scales) {
  /** What all commits together weigh before any share. It fixes the unit of the shares' factors. */
  static final double UNEXPLAINED = 5;

  /** The part of the chance that is spread evenly, in case the clues mislead. */
  static final double FLOOR = 0.04;

  /**
   * Failures tend to be noticed soon, so older commits count for less. This is not fitted: known
   * culprits are mostly those that were reverted within days, which a user's need not be.
   */
  private static final double RECENCY = 0.65;

  private static final int RECENT = 15;

  static final Weights FITTED = load();

  /** Each commit's chance before the floor is applied; they add up to 1. */
  double[] odds(Scores scores, boolean byAge) {
    int commits = scores.commits();
    double[] odds = explained(scores);
    var exponents = new double[commits];
    scores
        .scales()
        .forEach(
            (name, column) -> add(exponents, column, Math.log(scales.getOrDefault(name, 1.0))));
    for (int i = 0; i < commits; i++) {
      odds[i] *= Math.exp(exponents[i]) * (byAge ? Math.pow(commits - i + RECENT, -RECENCY) : 1);
    }
    double total = Arrays.stream(odds).sum();
    Arrays.setAll(odds, i -> odds[i] / total);
    return odds;
  }

  /** The sum in the formula. */
  double[] explained(Scores scores) {
    var sums = new double[scores.commits()];
    Arrays.fill(sums, UNEXPLAINED / sums.length);
    scores.shares().forEach((name, column) -> add(sums, column, shares.getOrDefault(name, 0.0)));
    return sums;
  }

  /** All above zero; they add up to 1. */
  double[] chances(Scores scores, boolean byAge) {
    double[] odds = odds(scores, byAge);
    Arrays.setAll(odds, i -> (1 - FLOOR) * odds[i] + FLOOR / odds.length);
    return odds;
  }

  double of(Relation relation) {
    return shares.getOrDefault(relation.name(), 0.0);
  }

  private static void add(double[] sums, float[] column, double factor) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * column[i];
    }
  }

  private static Weights load() {
    var weights = new Weights(new HashMap<>(), new HashMap<>());
    for (String line : Resources.dataLines(Weights.class, "weights.txt")) {
      String[] words = line.split(" ++", -1);
      (words[0].equals("share") ? weights.shares : weights.scales)
          .put(words[1], Double.valueOf(words[2]));
    }
    return weights;
  }
}
