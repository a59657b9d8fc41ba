package dev.inquest.bisect.suspects;

import java.util.Map;
import java.util.TreeMap;

/**
 * One relation to one clue. Its weight is shared among the commits that match, so a busy file or
 * function says little about each of them.
 */
final class Suspicion implements Reason {
  /** Under 1, since a file or function that changes often also breaks more often. */
  private static final double SHARING = 2.0 / 3;

  private final Relation relation;
  private final String subject;
  double weight;

  /** By commit: how many lines match. */
  final Map<Integer, Double> lines = new TreeMap<>();

  /** How many lines are older than the range; they keep their share. */
  double older;

  private double divisor = 1;

  Suspicion(Relation relation, String subject) {
    this.relation = relation;
    this.subject = subject;
  }

  void count(int commit, double amount) {
    lines.merge(commit, amount, Double::sum);
  }

  /** Call once, after the last {@link #count}. */
  void addTo(Scores scores) {
    double total = Math.sqrt(older) + lines.values().stream().mapToDouble(Math::sqrt).sum();
    divisor = Math.pow(Math.max(1, total), SHARING);
    lines.keySet().forEach(commit -> scores.share(relation)[commit] += (float) share(commit));
  }

  @Override
  public Relation relation() {
    return relation;
  }

  @Override
  public String subject() {
    return subject;
  }

  @Override
  public double share(int commit) {
    return weight * Math.sqrt(lines.getOrDefault(commit, 0.0)) / divisor;
  }
}
