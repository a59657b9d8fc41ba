package dev.inquest.bisect.commits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.history.CommitGraph;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProbePlannerTest {
  private static final int COMMITS = 512;
  private static final int UNITS = 1000;

  /** Each commit changes one source file, but a few change a header that all of them include. */
  private static ProbePlanner.Rebuilds history(Set<Integer> coreHeaders) {
    return (from, to) -> {
      var units = new BitSet();
      for (int commit = Math.min(from, to) + 1; commit <= Math.max(from, to); commit++) {
        units.set(commit % 50);
        units.set(0, coreHeaders.contains(commit) ? UNITS : 0);
      }
      return units;
    };
  }

  private static double seconds(ProbePlanner.Rebuilds history, int culprit, boolean planned) {
    var graph =
        new CommitGraph(
            IntStream.range(0, COMMITS).mapToObj(String::valueOf).toList(),
            IntStream.range(0, COMMITS).mapToObj(i -> new int[] {i - 1}).toArray(int[][]::new));
    var chooser = new Chooser(DoubleStream.generate(() -> 1).limit(COMMITS).toArray(), true, false);
    var builds = new ArrayList<>(List.of(new ProbePlanner.Build(COMMITS - 1, 10 + UNITS)));
    chooser.follow(
        () -> Optional.of(new ProbePlanner(history, UNITS, builds, false)).filter(_ -> planned));
    var results = new ArrayList<ProbeResult>();
    var left = new Candidates(graph, Verdict.BAD, results);
    for (int next; (next = chooser.next(left, List.of())) >= 0; ) {
      builds.add(
          new ProbePlanner.Build(
              next, 10 + history.between(builds.getLast().commit(), next).cardinality()));
      Judgement judgement = Judgement.byHand(next >= culprit ? Verdict.BAD : Verdict.GOOD);
      results.add(new ProbeResult(0, Space.COMMITS, graph.hash(next), judgement, 0));
      left = new Candidates(graph, Verdict.BAD, results);
    }
    assertThat(left.tip()).isEqualTo(culprit);
    assertThat(results).as("at most three more than halving").hasSizeLessThanOrEqualTo(12);
    return builds.stream().skip(1).mapToDouble(ProbePlanner.Build::seconds).sum();
  }

  @Test
  void crossesACoreHeadersChangeLessOftenThanHalvingDoes() {
    var random = new Random(1);
    double planned = 0;
    double halving = 0;
    for (int i = 0; i < 100; i++) {
      ProbePlanner.Rebuilds history =
          history(random.ints(4, 0, COMMITS).boxed().collect(Collectors.toSet()));
      int culprit = random.nextInt(COMMITS);
      planned += seconds(history, culprit, true);
      halving += seconds(history, culprit, false);
    }
    assertThat(planned / halving).isLessThan(0.85);
  }
}
