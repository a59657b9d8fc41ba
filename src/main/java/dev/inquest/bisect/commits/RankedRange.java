package dev.inquest.bisect.commits;

import dev.inquest.bisect.suspects.Ranking;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.CommitGraph.Follow;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Standing;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Suspect;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** One range to search, ranked: the whole, or the inside of a merge. */
final class RankedRange {
  /**
   * For a commit that cannot change the program, or that lies outside the prebuilt compilers'
   * range.
   */
  private static final double UNLIKELY = 1e-3;

  final CommitGraph graph;
  final List<Failure> clues;
  final Chooser chooser;
  private final CommitRun run;
  private final List<String> hashes;
  private final List<Double> weights;
  private final List<Suspect> suspects;

  RankedRange(
      CommitRun run, GitRepository repository, Ends.Pair ends, Follow follow, Progress progress) {
    this.run = run;
    Range range = run.plan.range();
    graph = CommitGraph.between(repository, ends.old(), ends.recent(), follow);
    clues = clues(run);
    Ranking ranking = rank(repository, graph, range, run.plan.crash(), clues, progress);
    double[] chances = ranking.weights();
    BuildImpact impact =
        run.plan.recipe().checksOut() ? new BuildImpact(run, repository, graph, progress) : null;
    BitSet likely =
        Prebuilt.narrowed(run).map(this::between).orElseGet(() -> graph.ancestors(graph.tip()));
    if (impact != null) {
      IntStream.range(0, graph.size()).filter(impact::isInert).forEach(likely::clear);
    }
    Arrays.setAll(chances, i -> chances[i] * (likely.get(i) ? 1 : UNLIKELY));
    double total = Arrays.stream(chances).sum();
    Arrays.setAll(chances, i -> chances[i] / total);
    chooser = new Chooser(chances, range.paths().isEmpty(), run.has(Extra.TRY_ALL));
    if (impact != null && run.plan.jobs() == 1) {
      chooser.follow(impact::planner);
    }
    hashes = IntStream.range(0, graph.size()).mapToObj(graph::hash).toList();
    weights = Arrays.stream(chances).boxed().toList();
    suspects =
        ranking.suspects().stream()
            .filter(suspect -> likely.get(graph.indexOf(suspect.commit().hash())))
            .map(
                s -> new Suspect(s.commit(), chances[graph.indexOf(s.commit().hash())], s.reason()))
            .toList();
  }

  /** An end that is not in the graph bounds nothing. */
  private BitSet between(Ends.Pair ends) {
    int recent = graph.indexOf(ends.recent());
    int old = graph.indexOf(String.valueOf(ends.old()));
    BitSet inside = graph.ancestors(recent < 0 ? graph.tip() : recent);
    if (old >= 0) {
      inside.andNot(graph.ancestors(old));
    }
    return inside;
  }

  static Ranking rank(
      GitRepository repository,
      CommitGraph graph,
      Range range,
      CommitPlan.Crash crash,
      List<Failure> clues,
      Progress progress) {
    return Ranking.of(
        repository,
        graph,
        range.bad(),
        clues,
        crash.text(),
        crash.investigated(),
        range.paths(),
        progress);
  }

  static Follow follow(Range range) {
    return range.steps() == Range.Steps.ALL_COMMITS ? Follow.ALL_PARENTS : Follow.FIRST_PARENTS;
  }

  /** The report's failures, after the bad end's if that shows more or has been adopted. */
  static List<Failure> clues(CommitRun run) {
    var clues = new ArrayList<>(run.plan.crash().failures());
    boolean named =
        clues.stream().flatMap(f -> f.frames().stream()).anyMatch(f -> f.function() != null);
    run.failureAtBadEnd()
        .filter(
            seen -> clues.isEmpty() || run.has(Extra.ADOPT) || (!named && !seen.frames().isEmpty()))
        .ifPresent(clues::addFirst);
    return clues;
  }

  Candidates candidates() {
    return new Candidates(graph, run.plan.range().newVerdict(), run.results());
  }

  Standing standing(Candidates candidates) {
    // The median, because the first build in each clone is a full one.
    double[] times =
        run.results().stream()
            .filter(result -> result.verdict() != Verdict.SKIP)
            .mapToDouble(ProbeResult::seconds)
            .sorted()
            .toArray();
    int probes = chooser.probesLeft(candidates);
    double rounds = Math.ceil(probes / Chooser.log2(run.plan.jobs() + 1.0));
    double seconds = times.length == 0 ? -1 : times[(times.length - 1) / 2] * rounds;
    return new Standing(hashes, weights, candidates.left, suspects, probes, seconds, null);
  }
}
