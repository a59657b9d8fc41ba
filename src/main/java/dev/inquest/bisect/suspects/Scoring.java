package dev.inquest.bisect.suspects;

import dev.inquest.bisect.suspects.Terms.Origin;
import dev.inquest.history.ChangeReader;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.FileChange;
import dev.inquest.history.GitRepository;
import dev.inquest.platform.Progress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a range, and measures how each of its commits bears on a failure. */
final class Scoring {
  /** Tests are many and large, so those of only the likeliest commits are read. */
  private static final int COMMITS_WITH_TESTS = 1500;

  private static final int TESTS_PER_COMMIT = 4;
  private static final int LARGEST_TEST = 200_000;

  final Scores scores;
  final List<Reason> reasons = new ArrayList<>();

  /** Oldest first. */
  final List<ReadCommit> commits;

  private final GitRepository repository;
  private final CommitGraph graph;
  private final Terms terms;
  private final Progress progress;

  /**
   * @param failing a commit that has the failure, in which its lines are looked up
   * @param paths folders of tests are vast, and are entered only for these and the failure's files
   */
  Scoring(
      GitRepository repository,
      CommitGraph graph,
      String failing,
      Symptoms symptoms,
      List<String> paths,
      Progress progress) {
    this.repository = repository;
    this.graph = graph;
    this.progress = progress;
    this.scores = new Scores(graph.size());
    var locator = new Locator(repository, failing);
    List<CluePlace> places = locator.places(symptoms);
    terms = symptoms.terms(places);
    var named = new ArrayList<>(paths);
    places.stream().map(CluePlace::path).filter(Objects::nonNull).forEach(named::add);
    commits = read(named);
    List<FileChange> changes =
        commits.reversed().stream().flatMap(commit -> commit.changes().stream()).toList();
    var finder = new SuspicionFinder(repository, locator, places, terms, changes, progress);
    finder.suspicions().forEach(this::add);
    addTopics(finder);
    Traits.addTo(
        scores,
        commits,
        symptoms,
        finder.surveys().stream().collect(Collectors.toMap(it -> it.path, it -> it.size)));
    if (!symptoms.investigated().input().isEmpty()) {
      addTests();
    }
  }

  /** Newest first, as a pack keeps them. */
  private List<ReadCommit> read(List<String> named) {
    return ChangeReader.forEach(
            repository,
            IntStream.range(0, graph.size()).boxed().toList().reversed(),
            progress,
            "Reading the commits",
            (reader, commit) ->
                ReadCommit.of(
                    reader,
                    graph,
                    commit,
                    folder ->
                        !SourcePaths.besideProduct(folder)
                            || named.stream().anyMatch(path -> path.startsWith(folder + "/")),
                    terms))
        .reversed();
  }

  private void add(Suspicion suspicion) {
    suspicion.addTo(scores);
    reasons.add(suspicion);
    // A commit before a frame's function was added is an unlikely culprit, barring a rename.
    if (suspicion.relation() == Relation.DEFINITION && !suspicion.lines.isEmpty()) {
      float[] before = scores.scale(Trait.BEFORE_FUNCTION);
      IntStream.range(0, Collections.min(suspicion.lines.keySet()))
          .forEach(commit -> before[commit] += (float) suspicion.weight);
    }
  }

  private void addTopics(SuspicionFinder finder) {
    var messages = new Topics(terms);
    IntStream.range(0, commits.size()).forEach(i -> messages.add(i, commits.get(i).terms()));
    add(messages, Relation.REPORT_IN_MESSAGE, Relation.INPUT_IN_MESSAGE);

    var paths = new Topics(terms);
    Map<String, List<FileChange>> histories = finder.histories();
    histories.forEach(
        (path, history) -> {
          var found = new BitSet();
          terms.find(path, found::set);
          history.forEach(change -> paths.add(change.commit(), found));
        });
    add(paths, Relation.REPORT_IN_PATH, Relation.INPUT_IN_PATH);

    var files = new Topics(terms);
    var diffs = new Topics(terms);
    for (FileSurvey survey : finder.surveys()) {
      histories
          .getOrDefault(survey.path, List.of())
          .forEach(change -> files.add(change.commit(), survey.terms));
      diffs.expect(survey.changedTerms);
    }
    finder.diffs().addTerms(diffs);
    add(files, Relation.REPORT_IN_FILE, Relation.INPUT_IN_FILE);
    add(diffs, Relation.REPORT_IN_DIFF, Relation.INPUT_IN_DIFF);
  }

  private void add(Topics topics, Relation ofReport, Relation ofInput) {
    reasons.addAll(topics.addTo(scores, ofReport, Origin.REPORT));
    reasons.addAll(topics.addTo(scores, ofInput, Origin.INPUT));
  }

  /** A commit's tests often hold the opcodes and syntax that it made the compiler handle. */
  private void addTests() {
    double[] odds = Weights.FITTED.odds(scores, false);
    List<Integer> likeliest =
        IntStream.range(0, odds.length)
            .boxed()
            .sorted(Comparator.comparingDouble(commit -> -odds[commit]))
            .limit(COMMITS_WITH_TESTS)
            .sorted(Comparator.reverseOrder())
            .toList();
    List<BitSet> found =
        ChangeReader.forEach(repository, likeliest, progress, "Reading the tests", this::inTests);
    var tests = new Topics(terms);
    IntStream.range(0, likeliest.size()).forEach(i -> tests.add(likeliest.get(i), found.get(i)));
    reasons.addAll(tests.addTo(scores, Relation.INPUT_IN_TEST, Origin.INPUT));
  }

  /** The terms in the lines that a commit wrote in its tests. */
  private BitSet inTests(ChangeReader reader, int commit) {
    var found = new BitSet();
    reader.changes(graph, commit, _ -> true).stream()
        .filter(change -> SourcePaths.isTest(change.path()) && !change.deletes())
        .limit(TESTS_PER_COMMIT)
        .forEach(
            change -> {
              byte[] after = reader.content(change.after());
              byte[] before =
                  (after == null || after.length > LARGEST_TEST)
                      ? null
                      : reader.content(change.before());
              if (after != null && before != null) {
                Hunk.between(before, after)
                    .forEach(hunk -> terms.find(after, hunk.newStart(), hunk.newEnd(), found::set));
              }
            });
    return found;
  }
}
