package dev.inquest.bisect.suspects;

import java.util.Map;
import java.util.TreeMap;

/**
 * One relation for one clue. Its weight is shared among the commits that match, so a busy file or
 * function says little about each of them.
 */
final class Suspicion {
  /** Under 1, since a file or function that changes often also breaks more often. */
  private static final double SHARING = 2.0 / 3;

  final Relation relation;
  final String subject;
  double weight;

  /** By commit: how many lines match. */
  final Map<Integer, Double> lines = new TreeMap<>();

  /** How many lines are older than the range; they keep their share. */
  double older;

  Suspicion(Relation relation, String subject) {
    this.relation = relation;
    this.subject = subject;
  }

  void count(int commit, double amount) {
    lines.merge(commit, amount, Double::sum);
  }

  /** By commit: its part of {@link #weight}. */
  Map<Integer, Double> shares() {
    double total = Math.sqrt(older) + lines.values().stream().mapToDouble(Math::sqrt).sum();
    double among = Math.pow(Math.max(1, total), SHARING);
    var shares = new TreeMap<Integer, Double>();
    lines.forEach((commit, amount) -> shares.put(commit, weight * Math.sqrt(amount) / among));
    return shares;
  }
}
