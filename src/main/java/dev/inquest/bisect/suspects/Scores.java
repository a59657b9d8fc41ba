package dev.inquest.bisect.suspects;

import java.util.Map;
import java.util.TreeMap;

/**
 * What is known of each commit of a range, as columns of numbers with a name each. {@link Weights}
 * turns them into chances.
 *
 * @param shares named after a {@link Relation}; they explain the failure, and are added up
 * @param scales named after a {@link Trait}, or a relation by words; they multiply that sum
 */
record Scores(int commits, Map<String, float[]> shares, Map<String, float[]> scales) {
  Scores(int commits) {
    this(commits, new TreeMap<>(), new TreeMap<>());
  }

  float[] share(Relation relation) {
    return shares.computeIfAbsent(relation.name(), _ -> new float[commits]);
  }

  float[] scale(Enum<?> cause) {
    return scales.computeIfAbsent(cause.name(), _ -> new float[commits]);
  }
}
