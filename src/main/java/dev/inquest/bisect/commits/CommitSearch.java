package dev.inquest.bisect.commits;

import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.Range.Steps;
import dev.inquest.bisect.suspects.Ranking;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.CommitGraph.Follow;
import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A search over commits, from its ends to its answer. To resume one is to run it again. */
public final class CommitSearch {
  /** The {@link Run#kind} of its runs. */
  public static final String KIND = "commits";

  /** After a hash, it makes the point of a probe that is built from nothing. */
  public static final String CLEAN = " (clean build)";

  private final Run run;
  private final CommitPlan plan;
  private final Range range;
  private final GitRepository repository;
  private final Consumer<Standing> watcher;
  private final Jobs<String, ProbeResult> jobs;
  private final Ends ends;
  private final CommitAnswer conclusion;

  /** Something that the user can mend stopped the search, which can then be resumed. */
  public static final class Halted extends UserError {
    private final transient SearchResult result;

    Halted(SearchResult result, UserError cause) {
      super(String.valueOf(cause.getMessage()), cause);
      this.result = result;
    }

    public SearchResult result() {
      return result;
    }
  }

  private CommitSearch(
      Run run,
      CommitPlan plan,
      GitRepository repository,
      Jobs<String, ProbeResult> jobs,
      Consumer<Standing> watcher) {
    this.run = run;
    this.plan = plan;
    this.repository = repository;
    this.jobs = jobs;
    this.watcher = watcher;
    range = plan.range();
    ends = new Ends(run, plan, repository, jobs);
    conclusion = new CommitAnswer(run, plan, repository);
  }

  /** Checks the plan, and makes a run of it. Nothing is built yet. */
  public static Run prepare(Folders folders, CommitPlan plan) {
    try (var repository = GitRepository.open(Path.of(plan.range().repository()))) {
      return Run.create(folders, KIND, plan.resolved(repository));
    }
  }

  /** The suspects of a range, with nothing built and no run made. */
  public static Ranking suspects(Range given, CommitPlan.Crash crash, Progress progress) {
    try (var repository = GitRepository.open(Path.of(given.repository()))) {
      Range range = given.resolved(repository);
      if (range.good() == null) {
        throw new UserError("Suspects can be ranked only between two ends");
      }
      var graph = CommitGraph.between(repository, range.oldEnd(), range.newEnd(), range.follow());
      return Ranking.of(
          repository, graph, range.bad(), crash.failures(), crash.text(), range.paths(), progress);
    }
  }

  /** Probes only the bad end, to show whether the plan works. The search will not repeat it. */
  public static ProbeResult tryOnce(Run run) {
    CommitPlan plan = run.plan(CommitPlan.class);
    try (var repository = GitRepository.open(Path.of(plan.range().repository()))) {
      var prober = new Prober(run, plan, repository, new Clones(run.folder()));
      return run.probe(Space.COMMITS, plan.range().bad(), prober::probe);
    }
  }

  /**
   * Goes on until there is an answer, or the run is stopped.
   *
   * @throws Halted when it cannot go on
   */
  public static SearchResult search(Run run, Consumer<Standing> watcher) {
    CommitPlan plan = run.plan(CommitPlan.class);
    var clones = new Clones(run.folder());
    try (var repository = GitRepository.open(Path.of(plan.range().repository()))) {
      var prober = new Prober(run, plan, repository, clones);
      var jobs =
          new Jobs<String, ProbeResult>(
              plan.jobs(), point -> run.probe(Space.COMMITS, point, prober::probe));
      SearchResult result = new CommitSearch(run, plan, repository, jobs, watcher).toEnd();
      if (result.outcome() == Outcome.FOUND || result.outcome() == Outcome.AMBIGUOUS) {
        run.report("Removing the checkouts", -1);
        clones.deleteAll();
      }
      return result;
    }
  }

  private SearchResult toEnd() {
    try {
      try (jobs) {
        ends.forgetWrongVerdicts();
        do {
          narrow();
        } while (!confirmed());
      }
      return conclusion.answer();
    } catch (CancellationException _) {
      return conclusion.unfinished(Outcome.STOPPED, "Stopped.");
    } catch (Ends.NotReproduced e) {
      return conclusion.unfinished(Outcome.NOT_REPRODUCED, String.valueOf(e.getMessage()));
    } catch (UserError e) {
      throw new Halted(conclusion.unfinished(Outcome.STOPPED, String.valueOf(e.getMessage())), e);
    }
  }

  private void narrow() {
    run.report("Listing the commits", -1);
    Ends.Pair pair = Ends.given(range, repository);
    Level level = pair == null ? null : level(pair, range.follow());
    ends.check();
    if (pair == null) {
      pair = ends.goBack();
    }
    // The bad end may have shown more of the failure than was known.
    if (level == null || !level.clues.equals(clues())) {
      level = level(pair, range.follow());
    }
    conclusion.begin(pair);
    Candidates candidates = narrow(level);
    ends.checkThoseNextTo(candidates, pair);
    while (range.steps() == Steps.FIRST_PARENT_THEN_INSIDE && candidates.count() == 1) {
      String merge = candidates.hashes().getFirst();
      List<String> parents = repository.parents(merge);
      if (parents.size() < 2 || candidates.graph.parentCount(candidates.tip()) > 1) {
        break;
      }
      candidates = narrow(level(new Ends.Pair(parents.getFirst(), merge), Follow.INSIDE_TIP));
    }
  }

  /** One range to search: the whole, or the inside of a merge. */
  private record Level(CommitGraph graph, List<Failure> clues, Ranking ranking, Chooser chooser) {}

  private Level level(Ends.Pair pair, Follow follow) {
    var graph = CommitGraph.between(repository, pair.old(), pair.recent(), follow);
    List<Failure> clues = clues();
    Ranking ranking =
        Ranking.of(repository, graph, range.bad(), clues, plan.crash().text(), range.paths(), run);
    var chooser = new Chooser(ranking.weights(), range.paths().isEmpty(), Extra.TRY_ALL.isOn(run));
    var level = new Level(graph, clues, ranking, chooser);
    show(level, new Candidates(graph, range.newVerdict(), run.results()));
    return level;
  }

  private List<Failure> clues() {
    boolean named =
        plan.crash().failures().stream()
            .flatMap(f -> f.frames().stream())
            .anyMatch(f -> f.function() != null);
    var clues = new ArrayList<>(plan.crash().failures());
    Tester.failureAtBadEnd(run, plan)
        .filter(failure -> clues.isEmpty() || (!named && !failure.frames().isEmpty()))
        .ifPresent(clues::addFirst);
    return clues;
  }

  private Candidates narrow(Level level) {
    conclusion.descend();
    return Narrowing.narrow(
        run,
        jobs,
        level.graph,
        range.newVerdict(),
        level.chooser,
        candidates -> {
          conclusion.update(candidates);
          show(level, candidates);
        });
  }

  private void show(Level level, Candidates candidates) {
    var standing =
        Standing.of(
            candidates,
            level.ranking,
            level.chooser.probesLeft(candidates),
            run.results(),
            plan.jobs());
    watcher.accept(standing);
    run.report(standing.describe(), -1);
  }

  /** False when clean builds disagree with the incremental ones, which are then all given up. */
  private boolean confirmed() {
    List<String> proof = conclusion.proof();
    if (!Extra.CONFIRM.isOn(run) || proof.isEmpty()) {
      return true;
    }
    run.report("Confirming with clean builds", -1);
    jobs.probeAll(
        proof.stream().map(hash -> hash + CLEAN).toList(),
        point -> run.result(Space.COMMITS, point).isEmpty());
    ProbeResult dissent = dissent(proof);
    if (dissent == null) {
      return true;
    }
    if (Extra.CLEAN.isOn(run)) {
      throw new UserError(
          "The answer does not hold: "
              + dissent.point()
              + " gave: "
              + dissent.judgement().reason()
              + ". If the test is flaky, search again with a confidence (--confidence)");
    }
    run.results().stream()
        .filter(trial -> !trial.point().equals(range.bad()) && !trial.point().endsWith(CLEAN))
        .filter(trial -> !trial.judgement().equals(Judgement.byHand(trial.verdict())))
        .forEach(run::undo);
    Extra.CLEAN.turnOn(run);
    for (String hash : proof) {
      run.result(Space.COMMITS, hash + CLEAN)
          .ifPresent(clean -> run.overrule(Space.COMMITS, hash, clean.judgement()));
    }
    return false;
  }

  private @Nullable ProbeResult dissent(List<String> proof) {
    for (String hash : proof) {
      ProbeResult clean = run.result(Space.COMMITS, hash + CLEAN).orElseThrow();
      if (clean.verdict() == Verdict.SKIP
          || (clean.verdict() == range.newVerdict()) != hash.equals(proof.getFirst())) {
        return clean;
      }
    }
    return null;
  }
}
