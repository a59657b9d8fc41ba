package dev.inquest.bisect.commits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.FileTrees;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SearchPropertiesTest {
  /** A random history, with a bug from one or two commits on, and some commits that are broken. */
  private record World(
      CommitGraph graph, List<Integer> culprits, BitSet bad, BitSet broken, double[] weights) {
    static World of(Random random, int size, int culpritCount) {
      CommitGraph graph = history(random, size);
      List<Integer> culprits = random.ints(culpritCount, 0, size).boxed().toList();
      var bad = new BitSet();
      culprits.forEach(culprit -> bad.or(graph.descendants(culprit)));
      var broken = new BitSet();
      for (int stretches = random.nextInt(5); stretches > 0; stretches--) {
        int start = random.nextInt(size);
        broken.set(start, start + 1 + random.nextInt(random.nextBoolean() ? 2 : size / 3 + 1));
      }
      broken.clear(graph.tip());
      return new World(graph, culprits, bad, broken, misleading(random, size));
    }

    Verdict verdict(int commit) {
      return broken.get(commit) ? Verdict.SKIP : bad.get(commit) ? Verdict.BAD : Verdict.GOOD;
    }

    void check(Candidates left) {
      assertThat(left.left.stream().boxed()).containsAnyElementsOf(culprits);
      if (left.count() == 1) {
        assertThat(Arrays.stream(graph.parents(left.tip())).filter(bad::get)).isEmpty();
      } else {
        assertThat(left.left.intersects(broken)).as("only skips leave several").isTrue();
      }
    }
  }

  private static CommitGraph history(Random random, int size) {
    int[][] parents = new int[size][];
    var heads = new ArrayList<Integer>();
    for (int i = 0; i < size; i++) {
      var own = new ArrayList<Integer>();
      if (!heads.isEmpty() && random.nextInt(5) > 0) {
        own.add(heads.remove(/* index */ random.nextInt(heads.size())));
      } else if (i > 0 && random.nextBoolean()) {
        own.add(random.nextInt(i));
      }
      while (!heads.isEmpty() && (i == size - 1 || random.nextInt(4) == 0)) {
        own.add(heads.remove(/* index */ random.nextInt(heads.size())));
      }
      parents[i] = own.stream().distinct().mapToInt(parent -> parent).toArray();
      heads.add(i);
    }
    return graph(parents);
  }

  private static CommitGraph line(int size) {
    return graph(IntStream.range(0, size).mapToObj(i -> new int[] {i - 1}).toArray(int[][]::new));
  }

  private static CommitGraph graph(int[][] parents) {
    return new CommitGraph(
        IntStream.range(0, parents.length).mapToObj(String::valueOf).toList(), parents);
  }

  private static double[] misleading(Random random, int size) {
    return random.doubles(size).map(value -> Math.exp(30 * value * value * value)).toArray();
  }

  private static double[] even(int size) {
    return IntStream.range(0, size).mapToDouble(_ -> 1).toArray();
  }

  /** Probes finish in any order, and those that no longer matter may finish too. */
  private static Candidates simulate(
      CommitGraph graph, Chooser chooser, int jobs, Random random, IntFunction<Verdict> test) {
    var trials = new ArrayList<ProbeResult>();
    var running = new ArrayList<Integer>();
    while (true) {
      var left = new Candidates(graph, Verdict.BAD, trials);
      running.removeIf(commit -> !left.isOpen(commit) && random.nextBoolean());
      for (int next; running.size() < jobs && (next = chooser.next(left, running)) >= 0; ) {
        running.add(next);
      }
      if (running.isEmpty()) {
        return left;
      }
      int done = running.remove(/* index */ random.nextInt(running.size()));
      assertThat(trials).noneMatch(trial -> trial.point().equals(graph.hash(done)));
      trials.add(
          new ProbeResult(
              0, Space.COMMITS, graph.hash(done), Judgement.byHand(test.apply(done)), 0));
    }
  }

  @Property(seed = "1", tries = 1500)
  void neverNamesAWrongCommit(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 120) int size,
      @ForAll @IntRange(min = 1, max = 8) int jobs) {
    var random = new Random(seed + size);
    var world = World.of(random, size, 1 + random.nextInt(2));
    boolean tryAll = random.nextBoolean();
    Candidates left =
        simulate(
            world.graph, new Chooser(world.weights, true, tryAll), jobs, random, world::verdict);
    world.check(left);
    if (tryAll) {
      assertThat(left.left.stream().filter(left::isOpen)).isEmpty();
    }
  }

  @Property(seed = "1", tries = 40)
  void norDoesItOnRealThreadsWithAJournal(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int jobCount) throws IOException {
    var random = new Random(seed);
    var world = World.of(random, 40, 1);
    Path home = Files.createTempDirectory("search");
    try (Run run = Run.create(Folders.under(home), "test", "plan");
        var jobs =
            new Jobs<String, ProbeResult>(
                jobCount,
                point ->
                    run.probe(
                        Space.COMMITS,
                        point,
                        attempt -> {
                          LockSupport.parkNanos(random.nextInt(2_000_000));
                          attempt.checkCancelled();
                          return Judgement.byHand(world.verdict(Integer.parseInt(attempt.point())));
                        }))) {
      world.check(
          Narrowing.narrow(
              run,
              jobs,
              world.graph,
              Verdict.BAD,
              new Chooser(world.weights, true, false),
              _ -> {}));
    } finally {
      FileTrees.delete(home);
    }
  }

  @Property(seed = "1", tries = 200)
  void sumsOverAncestorsAreExact(@ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int size) {
    var random = new Random(seed + size);
    CommitGraph graph = history(random, size);
    var cleared =
        new ProbeResult(
            0, Space.COMMITS, graph.hash(random.nextInt(size)), Judgement.byHand(Verdict.GOOD), 0);
    var left = new Candidates(graph, Verdict.BAD, List.of(cleared));
    var sums = new AncestorSums(left, left.left, even(size));
    left.left.stream()
        .forEach(
            commit ->
                assertThat((long) sums.count[commit])
                    .isEqualTo(graph.ancestors(commit).stream().filter(left.left::get).count()));
  }

  @Property(seed = "1", tries = 100)
  void wrongWeightsCostAtMostThreeProbes(
      @ForAll long seed, @ForAll @IntRange(max = 1023) int culprit) {
    var random = new Random(seed);
    var chooser = new Chooser(misleading(random, 1024), true, false);
    Candidates left =
        simulate(line(1024), chooser, 1, random, i -> i >= culprit ? Verdict.BAD : Verdict.GOOD);
    assertThat(left.tip()).isEqualTo(culprit);
    assertThat(left.steps).hasSizeLessThanOrEqualTo(13);
  }

  private static Candidates withStretch(int culprit) {
    return simulate(
        line(1024),
        new Chooser(even(1024), true, false),
        1,
        new Random(1),
        i -> i >= 400 && i < 700 ? Verdict.SKIP : i >= culprit ? Verdict.BAD : Verdict.GOOD);
  }

  @Example
  void stepsOutOfABrokenStretch() {
    for (int culprit : List.of(10, 200, 390, 710, 900, 1023)) {
      Candidates left = withStretch(culprit);
      assertThat(left.hashes()).containsExactly(String.valueOf(culprit));
      assertThat(left.steps).hasSizeLessThanOrEqualTo(22);
    }
  }

  @Example
  void findsTheBordersOfAStretchThatHidesTheCulpritWithoutBuildingAllOfIt() {
    Candidates left = withStretch(500);
    assertThat(left.left.stream().boxed())
        .containsExactlyElementsOf(IntStream.rangeClosed(400, 700).boxed().toList());
    assertThat(left.steps).hasSizeLessThan(40);
  }

  @Example
  void aRarerFailureOrAHigherConfidenceTakesMoreRuns() {
    assertThat(new Flakiness(10, 10).repeats(0.99)).isEqualTo(5);
    int half = new Flakiness(10, 20).repeats(0.99);
    assertThat(Math.pow(0.5, half)).isLessThan(0.01 / 20);
    assertThat(new Flakiness(10, 100).repeats(0.99)).isGreaterThan(5 * half);
    assertThat(new Flakiness(10, 20).repeats(0.999)).isGreaterThan(half);
  }
}
