package dev.inquest.bisect.suspects;

import dev.inquest.bisect.suspects.Terms.Origin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Which commits have each of the {@link Terms} in one of their parts, such as the message or the
 * diff. The rarer a term is in the range, the more it says.
 */
final class Topics {
  /** The sum of terms' rarities at which further terms begin to add less. */
  private static final double SATURATION = 4;

  private record Match(Relation relation, String subject, BitSet commits, double share)
      implements Reason {
    @Override
    public double share(int commit) {
      return commits.get(commit) ? share : 0;
    }
  }

  private final Terms terms;
  private final BitSet[] commits;
  private final int[] atLeast;

  Topics(Terms terms) {
    this.terms = terms;
    this.commits = new BitSet[terms.size()];
    this.atLeast = new int[terms.size()];
    for (int term = 0; term < commits.length; term++) {
      commits[term] = new BitSet();
    }
  }

  void add(int commit, BitSet found) {
    for (int term = found.nextSetBit(0); term >= 0; term = found.nextSetBit(term + 1)) {
      add(commit, term);
    }
  }

  void add(int commit, int term) {
    commits[term].set(commit);
  }

  /** Notes that one more commit has these terms, though it may not have been read. */
  void expect(BitSet found) {
    found.stream().forEach(term -> atLeast[term]++);
  }

  /**
   * Adds a share for each matching term, larger if it is rare, and a scale that grows with the
   * number of matches.
   */
  List<Reason> addTo(Scores scores, Relation relation, Origin origin) {
    var reasons = new ArrayList<Reason>();
    var overlap = new double[scores.commits()];
    for (int index = 0; index < terms.size(); index++) {
      Terms.Term term = terms.get(index);
      BitSet having = commits[index];
      double weight = term.weight(origin);
      int count = Math.max(having.cardinality(), atLeast[index]);
      double rarity = Math.log((double) scores.commits() / count) - 1;
      if (weight > 0 && !having.isEmpty() && rarity > 0) {
        float[] shares = scores.share(relation);
        for (int commit = having.nextSetBit(0);
            commit >= 0;
            commit = having.nextSetBit(commit + 1)) {
          shares[commit] += (float) (weight / count);
          overlap[commit] += weight * rarity;
        }
        reasons.add(new Match(relation, term.spelling, having, weight / count));
      }
    }
    if (!reasons.isEmpty()) {
      float[] scale = scores.scale(relation);
      for (int commit = 0; commit < scale.length; commit++) {
        scale[commit] = (float) Math.log1p(overlap[commit] / SATURATION);
      }
    }
    return reasons;
  }
}
