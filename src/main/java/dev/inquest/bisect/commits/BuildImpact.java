package dev.inquest.bisect.commits;

import dev.inquest.history.ChangeReader;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.FileChange;
import dev.inquest.history.GitRepository;
import dev.inquest.history.Includes;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Progress;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How much each commit of a range makes the build recompile. */
final class BuildImpact {
  /** Seconds. For a shorter build, scanning every source's includes does not pay. */
  private static final double WORTH_PLANNING = 10;

  private final CommitRun run;
  private final GitRepository repository;
  private final CommitGraph graph;
  private final BuildInputs inputs;
  private final List<List<String>> changed;
  private @Nullable Includes includes;

  BuildImpact(CommitRun run, GitRepository repository, CommitGraph graph, Progress progress) {
    this.run = run;
    this.repository = repository;
    this.graph = graph;
    inputs = new BuildInputs(run.plan, repository);
    changed =
        ChangeReader.forEach(
            repository,
            IntStream.range(0, graph.size()).boxed().toList(),
            progress,
            "Reading the commits",
            (reader, commit) ->
                reader.changes(graph, commit, inputs::matters).stream()
                    .map(FileChange::path)
                    .toList());
  }

  /**
   * True if the commit changes only unbuilt files. Merges, and commits that a partial clone lacks,
   * list no files and count as relevant.
   */
  boolean isInert(int commit) {
    List<String> paths = changed.get(commit);
    return !paths.isEmpty() && paths.stream().noneMatch(inputs::matters);
  }

  /**
   * What moving the checkout costs, by the run's builds so far; empty when that does not matter.
   */
  Optional<ProbePlanner> planner() {
    List<ProbeResult> builds =
        run.results().stream()
            .filter(
                r ->
                    r.verdict() != Verdict.SKIP
                        && !CommitRun.isByHand(r)
                        && r.point().equals(CommitRun.hash(r.point())))
            .sorted(Comparator.comparingInt(ProbeResult::number))
            .toList();
    if (builds.isEmpty()
        || builds.getFirst().seconds() < WORTH_PLANNING
        || !run.isIncremental()
        || run.isManual()) {
      return Optional.empty();
    }
    Includes known =
        includes == null
            ? new Includes(repository, graph.hash(graph.tip()), inputs::matters, run.run)
            : includes;
    includes = known;
    ProbePlanner.Rebuilds rebuilds =
        (from, to) -> {
          var units = new BitSet();
          changed
              .subList(Math.min(from, to) + 1, Math.max(from, to) + 1)
              .forEach(paths -> paths.forEach(path -> units.or(known.rebuiltBy(path))));
          return units;
        };
    // A commit outside the range is taken for its old end.
    List<ProbePlanner.Build> timed =
        builds.stream()
            .map(r -> new ProbePlanner.Build(graph.indexOf(r.point()), r.seconds()))
            .toList();
    return Optional.of(
        new ProbePlanner(
            rebuilds, known.unitCount(), timed, CompilerCache.isUsed(run.plan.recipe())));
  }
}
