package dev.inquest.model.commits;

import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Suspect;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a search over commits stands.
 *
 * @param hashes the range, oldest first
 * @param weights how likely each of them was before any probe
 * @param candidates the indexes of those that are still possible
 * @param secondsLeft an estimate; negative until a probe has been timed
 * @param provisional the answer, while it is being confirmed
 */
public record Standing(
    List<String> hashes,
    List<Double> weights,
    BitSet candidates,
    List<Suspect> suspects,
    int probesLeft,
    double secondsLeft,
    CommitConclusion.@Nullable Culprit provisional) {

  public Standing with(CommitConclusion.Culprit culprit) {
    return new Standing(hashes, weights, candidates, suspects, probesLeft, secondsLeft, culprit);
  }

  /** "512 commits left, about 4 more probes". */
  public String describe() {
    int count = candidates.cardinality();
    String commits = count + (count == 1 ? " commit left" : " commits left");
    return probesLeft == 0
        ? commits
        : commits + ", about " + probesLeft + (probesLeft == 1 ? " more probe" : " more probes");
  }
}
