package dev.inquest.bisect.suspects;

import dev.inquest.history.CommitGraph;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.commits.Investigated;
import dev.inquest.model.search.Suspect;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How likely each commit of a range is to be the culprit. None is ruled out. */
public final class Ranking {
  private static final int SHOWN = 20;
  private static final int REASONS_SHOWN = 2;
  private static final double OUTSIDE_PATHS = 1e-6;

  private final double[] weights;
  private final List<Suspect> suspects;

  private Ranking(double[] weights, List<Suspect> suspects) {
    this.weights = weights;
    this.suspects = suspects;
  }

  public static Ranking even(CommitGraph graph) {
    var weights = new double[graph.size()];
    Arrays.fill(weights, 1.0 / weights.length);
    return new Ranking(weights, List.of());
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
    var symptoms = new Symptoms(failures, report, investigated);
    if (graph.size() == 1 || (symptoms.isEmpty() && paths.isEmpty())) {
      return even(graph);
    }
    var scoring = new Scoring(repository, graph, failing, symptoms, paths, progress);
    String tip = graph.hash(graph.tip());
    boolean forFix = !tip.equals(failing) && !repository.isAncestor(tip, failing);
    Stream.of(Trait.values())
        .filter(trait -> forFix && trait.isOnlyOfCulprits())
        .forEach(trait -> scoring.scores.scales().remove(trait.name()));
    double[] weights = Weights.FITTED.chances(scoring.scores, tip.equals(failing));
    if (!paths.isEmpty()) {
      keepTo(paths, scoring.commits, weights);
    }
    List<Suspect> suspects =
        IntStream.range(0, weights.length)
            .filter(commit -> weights[commit] * weights.length >= 1)
            .boxed()
            .sorted(
                Comparator.comparingDouble((Integer commit) -> weights[commit])
                    .thenComparingInt(commit -> commit)
                    .reversed())
            .filter(commit -> scoring.reasons.stream().anyMatch(it -> it.share(commit) > 0))
            .limit(SHOWN)
            .map(
                commit ->
                    new Suspect(
                        repository.commit(graph.hash(commit)),
                        weights[commit],
                        strongest(scoring.reasons, commit)))
            .toList();
    return new Ranking(weights, suspects);
  }

  private static void keepTo(List<String> paths, List<ReadCommit> commits, double[] weights) {
    for (int commit = 0; commit < weights.length; commit++) {
      boolean touches =
          commits.get(commit).changes().stream()
              .anyMatch(it -> paths.stream().anyMatch(p -> (it.path() + "/").startsWith(p + "/")));
      weights[commit] *= touches ? 1 : OUTSIDE_PATHS;
    }
    double total = Arrays.stream(weights).sum();
    Arrays.setAll(weights, commit -> weights[commit] / total);
  }

  /**
   * The top reasons, one for each subject. A word is left out if it is part of a name already
   * given.
   */
  private static String strongest(List<Reason> reasons, int commit) {
    var weights = new HashMap<String, Double>();
    var plainest = new LinkedHashMap<String, Reason>();
    for (Reason reason : reasons) {
      String subject = reason.subject().toLowerCase(Locale.ROOT);
      if (reason.share(commit) > 0) {
        weights.merge(
            subject, Weights.FITTED.of(reason.relation()) * reason.share(commit), Double::sum);
        plainest.merge(
            subject, reason, BinaryOperator.minBy(Comparator.comparing(Reason::relation)));
      }
    }
    var told = new ArrayList<Reason>();
    plainest.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -weights.getOrDefault(entry.getKey(), 0.0)))
        .forEachOrdered(
            entry -> {
              boolean repeats =
                  !(entry.getValue() instanceof Suspicion) && overlaps(entry.getKey(), told);
              if (told.size() < REASONS_SHOWN && !repeats) {
                told.add(entry.getValue());
              }
            });
    return told.stream()
        .map(reason -> reason.relation().about(reason.subject()))
        .collect(Collectors.joining("; "));
  }

  private static boolean overlaps(String word, List<Reason> reasons) {
    return reasons.stream()
        .map(reason -> reason.subject().toLowerCase(Locale.ROOT))
        .anyMatch(subject -> subject.contains(word) || word.contains(subject));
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
    return suspects;
  }
}
