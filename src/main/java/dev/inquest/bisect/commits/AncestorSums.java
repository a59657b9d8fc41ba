package dev.inquest.bisect.commits;

import dev.inquest.history.CommitGraph;
import java.util.Arrays;
import java.util.BitSet;

/** Adds up, for each candidate, the weights of the candidates that are its ancestors. */
final class AncestorSums {
  private static final byte FIRST = 1;
  private static final byte OTHER = 2;

  final double[] weight;
  final int[] count;

  private final CommitGraph graph;
  private final BitSet left;
  private final byte[] reachedBy;

  /** Only those in {@code counted} add to the sums. */
  AncestorSums(Candidates candidates, BitSet counted, double[] weights) {
    graph = candidates.graph;
    left = candidates.left;
    weight = new double[graph.size()];
    count = new int[graph.size()];
    reachedBy = new byte[graph.size()];
    for (int commit = left.nextSetBit(0); commit >= 0; commit = left.nextSetBit(commit + 1)) {
      int[] parents = graph.parents(commit);
      if (counted.get(commit)) {
        weight[commit] = weights[commit];
        count[commit] = 1;
      }
      if (parents.length > 0) {
        weight[commit] += weight[parents[0]];
        count[commit] += count[parents[0]];
      }
      if (parents.length > 1) {
        addBranches(commit, counted, weights);
      }
    }
  }

  /** Walks down from a merge only as far as its other parents reach what its first does not. */
  private void addBranches(int merge, BitSet counted, double[] weights) {
    int[] parents = graph.parents(merge);
    int lowest = merge;
    int pending = 0;
    for (int i = 0; i < parents.length; i++) {
      pending += mark(parents[i], i == 0 ? FIRST : OTHER);
      lowest = Math.min(lowest, parents[i]);
    }
    for (int commit = merge - 1; pending > 0; commit--) {
      byte marks = reachedBy[commit];
      if (marks == 0) {
        continue;
      }
      if (marks == OTHER) {
        pending--;
        if (counted.get(commit)) {
          weight[merge] += weights[commit];
          count[merge]++;
        }
      }
      for (int parent : graph.parents(commit)) {
        pending += mark(parent, marks);
        lowest = Math.min(lowest, parent);
      }
    }
    Arrays.fill(reachedBy, lowest, merge, (byte) 0);
  }

  /** Returns the change in the number of commits that only the other parents reach. */
  private int mark(int commit, byte marks) {
    if (!left.get(commit)) {
      return 0;
    }
    int before = reachedBy[commit] == OTHER ? 1 : 0;
    reachedBy[commit] |= marks;
    return (reachedBy[commit] == OTHER ? 1 : 0) - before;
  }
}
