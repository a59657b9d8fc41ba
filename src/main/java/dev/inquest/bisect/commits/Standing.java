package dev.inquest.bisect.commits;

import dev.inquest.bisect.suspects.Ranking;
import dev.inquest.history.CommitGraph;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Durations;
import dev.inquest.platform.Plurals;
import java.util.BitSet;
import java.util.List;

/**
 * Where a search over commits stands.
 *
 * @param candidates indexes into the graph
 * @param secondsLeft an estimate; negative until a probe has been timed
 */
public record Standing(
    CommitGraph graph, Ranking ranking, BitSet candidates, int probesLeft, double secondsLeft) {

  static Standing of(
      Candidates candidates, Ranking ranking, int probesLeft, List<ProbeResult> trials, int jobs) {
    // The median, because the first build in each clone is a full one.
    double[] times =
        trials.stream()
            .filter(t -> t.verdict() != Verdict.SKIP)
            .mapToDouble(ProbeResult::seconds)
            .sorted()
            .toArray();
    double rounds = Math.ceil(probesLeft / Chooser.log2(jobs + 1.0));
    double seconds = times.length == 0 ? -1 : times[(times.length - 1) / 2] * rounds;
    return new Standing(candidates.graph, ranking, candidates.left, probesLeft, seconds);
  }

  /** "512 commits left, about 4 more probes, 20 min". */
  public String describe() {
    int count = candidates.cardinality();
    String commits = count + " " + Plurals.of(count, "commit") + " left";
    if (probesLeft == 0) {
      return commits;
    }
    return commits
        + ", about "
        + Plurals.count(probesLeft, "more probe")
        + (secondsLeft < 1 ? "" : ", " + Durations.brief(secondsLeft));
  }
}
