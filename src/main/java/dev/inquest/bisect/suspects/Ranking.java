package dev.inquest.bisect.suspects;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.FileChange;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.commits.Investigated;
import dev.inquest.model.search.Suspect;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How likely each commit of a range is to be the culprit. None is ruled out. */
public final class Ranking {
  private static final int SHOWN = 20;

  /** The part of the weight that is spread evenly, in case the clues mislead. */
  private static final double FLOOR = 0.05;

  /**
   * What all commits together weigh before any suspicion, in the units of {@link Relation#factor}.
   */
  private static final double UNEXPLAINED = 5;

  /** A stack can hardly be older than its functions, though they may have had other names. */
  private static final double BEFORE_DEFINITION = 0.45;

  /**
   * Failures tend to be noticed soon, so older commits count for less. Where the culprit is equally
   * likely anywhere and nothing points to it, that costs about a third of a probe.
   */
  private static final double RECENCY = 0.65;

  private static final int RECENT = 15;
  private static final double OUTSIDE_PRODUCT = 0.4;
  private static final double OUTSIDE_PATHS = 1e-6;

  private final double[] weights;
  private final List<Suspect> suspects = new ArrayList<>();

  private Ranking(int size) {
    weights = new double[size];
    Arrays.fill(weights, 1.0 / size);
  }

  public static Ranking even(CommitGraph graph) {
    return new Ranking(graph.size());
  }

  public static Ranking of(
      GitRepository repository,
      CommitGraph graph,
      String failing,
      List<Failure> failures,
      String report,
      List<String> paths,
      Progress progress) {
    return of(repository, graph, failing, failures, report, Investigated.NOTHING, paths, progress);
  }

  /**
   * @param failing a commit that has the failures, in which their lines are looked up
   * @param report the text that the failures were read from
   * @param paths if any, commits that touch none of them come last
   */
  public static Ranking of(
      GitRepository repository,
      CommitGraph graph,
      String failing,
      List<Failure> failures,
      String report,
      Investigated investigated,
      List<String> paths,
      Progress progress) {
    var ranking = even(graph);
    if (graph.size() == 1 || (failures.isEmpty() && report.isEmpty() && paths.isEmpty())) {
      return ranking;
    }
    var locator = new Locator(repository, failing);
    List<CluePlace> places = locator.places(failures, report);
    var named = new ArrayList<>(paths);
    places.stream().map(CluePlace::path).filter(Objects::nonNull).forEach(named::add);
    List<FileChange> changes = changes(repository, graph, named, progress);
    Collection<Suspicion> suspicions =
        SuspicionFinder.gather(repository, locator, places, changes, progress);
    Map<Integer, Map<String, Double>> reasons = ranking.weigh(suspicions);
    // Neither holds for a fix, which comes after the failing commit.
    String tip = graph.hash(graph.tip());
    if (tip.equals(failing) || repository.isAncestor(tip, failing)) {
      ranking.discountBeforeDefinitions(suspicions);
    }
    if (tip.equals(failing)) {
      ranking.discountOlder();
    }
    ranking.finish(changes);
    if (!paths.isEmpty()) {
      ranking.scaleOthers(
          commits(changes, path -> paths.stream().anyMatch(p -> (path + "/").startsWith(p + "/"))),
          OUTSIDE_PATHS);
    }
    reasons.keySet().stream()
        .filter(commit -> ranking.weights[commit] * graph.size() >= 1)
        .sorted(
            Comparator.comparingDouble((Integer commit) -> -ranking.weights[commit])
                .thenComparingInt(c -> -c))
        .limit(SHOWN)
        .forEach(
            commit ->
                ranking.suspects.add(
                    new Suspect(
                        repository.commit(graph.hash(commit)),
                        ranking.weights[commit],
                        strongest(reasons.getOrDefault(commit, Map.of())))));
    return ranking;
  }

  /** Newest first. Folders of tests are vast, so they are entered only when {@code named}. */
  static List<FileChange> changes(
      GitRepository repository, CommitGraph graph, List<String> named, Progress progress) {
    return ChangeReader.forEach(
            repository,
            IntStream.range(0, graph.size()).boxed().toList().reversed(),
            progress,
            "Reading the commits",
            (reader, commit) ->
                reader.changes(
                    graph,
                    commit,
                    folder ->
                        !SourcePaths.besideProduct(folder)
                            || named.stream().anyMatch(path -> path.startsWith(folder + "/"))))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Returns what each reason gave to each commit. */
  private Map<Integer, Map<String, Double>> weigh(Collection<Suspicion> suspicions) {
    Arrays.fill(weights, UNEXPLAINED / weights.length);
    var reasons = new HashMap<Integer, Map<String, Double>>();
    for (Suspicion suspicion : suspicions) {
      String reason = suspicion.relation.about(suspicion.subject);
      suspicion
          .shares()
          .forEach(
              (commit, share) -> {
                weights[commit] += suspicion.relation.factor * share;
                reasons
                    .computeIfAbsent(commit, _ -> new HashMap<>())
                    .put(reason, suspicion.relation.factor * share);
              });
    }
    return reasons;
  }

  private void discountBeforeDefinitions(Collection<Suspicion> suspicions) {
    for (Suspicion suspicion : suspicions) {
      if (suspicion.relation == Relation.DEFINITION && !suspicion.lines.isEmpty()) {
        double factor = Math.pow(BEFORE_DEFINITION, suspicion.weight);
        IntStream.range(0, Collections.min(suspicion.lines.keySet()))
            .forEach(i -> weights[i] *= factor);
      }
    }
  }

  private void discountOlder() {
    Arrays.setAll(weights, i -> weights[i] * Math.pow(weights.length - i + RECENT, -RECENCY));
  }

  private void finish(List<FileChange> changes) {
    scaleOthers(
        commits(changes, path -> SourcePaths.isCode(path) || SourcePaths.isBuildFile(path)),
        OUTSIDE_PRODUCT);
    Arrays.setAll(weights, i -> (1 - FLOOR) * weights[i] + FLOOR / weights.length);
  }

  private static BitSet commits(List<FileChange> changes, Predicate<String> touching) {
    var commits = new BitSet();
    changes.stream().filter(c -> touching.test(c.path())).forEach(c -> commits.set(c.commit()));
    return commits;
  }

  private void scaleOthers(BitSet spared, double factor) {
    Arrays.setAll(weights, i -> spared.get(i) ? weights[i] : weights[i] * factor);
    double total = Arrays.stream(weights).sum();
    Arrays.setAll(weights, i -> weights[i] / total);
  }

  private static String strongest(Map<String, Double> reasons) {
    return reasons.entrySet().stream()
        .sorted(
            Map.Entry.<String, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry::getKey))
        .limit(2)
        .map(Map.Entry::getKey)
        .collect(Collectors.joining("; "));
  }

  /** Above zero; the weights of a range add up to 1. */
  public double weight(int commit) {
    return weights[commit];
  }

  public double[] weights() {
    return weights.clone();
  }

  /** The commits that have a reason and more than an even chance, likeliest first. */
  public List<Suspect> suspects() {
    return List.copyOf(suspects);
  }
}
