package dev.inquest.bisect.commits;

import dev.inquest.bisect.Jobs;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.CommitGraph.Follow;
import dev.inquest.history.GitRepository;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Standing;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Suspect;
import dev.inquest.platform.Durations;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolCache;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A search over commits, from its ends to its answer. To resume one is to run it again. */
public final class CommitSearch {
  private static final String ENDS = "ends";

  private final CommitRun run;
  private final Range range;
  private final GitRepository repository;
  private final Consumer<Ends.Pair> prebuilt;
  private final Consumer<Standing> watcher;
  private final Jobs<String, ProbeResult> jobs;
  private final Ends ends;
  private final Confirmation confirmation;
  private final CommitAnswer answer;
  private @Nullable RankedRange whole;
  private @Nullable Standing standing;

  CommitSearch(
      CommitRun run,
      GitRepository repository,
      CommitBuilds builds,
      Consumer<Ends.Pair> prebuilt,
      Consumer<Standing> watcher) {
    this.prebuilt = prebuilt;
    this.run = run;
    this.repository = repository;
    this.watcher = watcher;
    range = run.plan.range();
    var tester = new CommitTester(run, WrongCodeBuilds.ifAsked(run, builds));
    jobs = new Jobs<>(run.plan.jobs(), tester::probe);
    ends = new Ends(run, repository, jobs);
    confirmation = new Confirmation(run, tester);
    answer = new CommitAnswer(run, repository, confirmation);
  }

  /** The suspects of a range, with nothing built and no run made. */
  public static List<Suspect> suspects(Range given, CommitPlan.Crash crash, Progress progress) {
    try (var repository = Plans.open(given)) {
      Range range = Plans.resolve(given, repository);
      if (range.good() == null) {
        throw new UserError("Suspects can be ranked only between two ends");
      }
      var graph =
          CommitGraph.between(
              repository, range.oldEnd(), range.newEnd(), RankedRange.follow(range));
      return RankedRange.rank(repository, graph, range, crash, crash.failures(), progress)
          .suspects();
    }
  }

  /** Where a run that is not going on was left; empty when it never had a range. */
  public static Optional<Standing> standing(CommitRun run, Progress progress) {
    Range range = run.plan.range();
    try (var repository = Plans.open(range)) {
      return Optional.ofNullable(Ends.given(range, repository))
          .or(() -> run.run.recall(ENDS, Ends.Pair.class))
          .map(pair -> new RankedRange(run, repository, pair, RankedRange.follow(range), progress))
          .map(level -> level.standing(level.candidates()));
    }
  }

  /** Probes only the bad end, to show whether the plan works. The search will not repeat it. */
  public static ProbeResult tryOnce(CommitRun run, SymbolCache symbols) {
    try (var repository = Plans.open(run.plan.range())) {
      CommitBuilds builds = WrongCodeBuilds.ifAsked(run, new Checkouts(run, repository, symbols));
      return new CommitTester(run, builds).probe(run.plan.range().bad());
    }
  }

  /** Goes on until there is an answer, the run is stopped, or the user must mend something. */
  public static SearchResult search(
      CommitRun run, SymbolCache symbols, Prebuilt prebuilt, Consumer<Standing> watcher) {
    try (var repository = Plans.open(run.plan.range())) {
      var checkouts = new Checkouts(run, repository, symbols);
      SearchResult result =
          new CommitSearch(
                  run,
                  repository,
                  checkouts,
                  ends -> prebuilt.narrow(run, repository, ends),
                  watcher)
              .toEnd();
      if (result.outcome() == Outcome.FOUND || result.outcome() == Outcome.AMBIGUOUS) {
        run.run.report("Removing the checkouts", -1);
        checkouts.deleteAll();
      }
      return result;
    }
  }

  SearchResult toEnd() {
    try {
      try (jobs) {
        ends.forgetWrongVerdicts();
        while (!holds()) {
          run.run.report("A verdict did not hold. Searching again", -1);
        }
      }
      return answer.answer();
    } catch (CancellationException _) {
      return answer.stopped(new CommitConclusion.Interrupted());
    } catch (Ends.Wrong wrong) {
      return answer.wrongEnd(wrong.result);
    } catch (WrongCodeBuilds.NoReference e) {
      return answer.notReproduced(e.why);
    } catch (UserError e) {
      return answer.stopped(
          new Conclusion.Verbatim(StringUtils.stripEnd(e.getMessage(), ".") + "."));
    }
  }

  /** Searches, and says whether confirmation left the answer standing. */
  private boolean holds() {
    try {
      narrow();
    } catch (Ends.Wrong wrong) {
      // An end that was not built first may only be stale.
      ProbeResult end = wrong.result;
      if (run.isIncremental()
          && run.results().stream().anyMatch(other -> other.number() < end.number())
          && confirmation.overturns(Map.of(end.point(), end.verdict()))) {
        return false;
      }
      throw wrong;
    }
    if (run.confirms()) {
      answer.provisional().ifPresent(c -> watcher.accept(Objects.requireNonNull(standing).with(c)));
      run.run.report(
          run.plan.recipe().checksOut() ? "Confirming with clean builds" : "Confirming", -1);
    }
    return !confirmation.overturns(answer.claims());
  }

  private void narrow() {
    answer.clear();
    Ends.Pair pair = Ends.given(range, repository);
    if (pair != null && whole == null) {
      prebuilt.accept(pair);
      run.run.report("Listing the commits", -1);
      whole = level(pair, RankedRange.follow(range));
    }
    ends.check(pair != null);
    if (pair == null) {
      pair = ends.goBack();
      run.run.remember(ENDS, pair);
      whole = null;
    }
    // The bad end may have shown more of the failure than was known.
    if (whole == null || !whole.clues.equals(RankedRange.clues(run))) {
      whole = level(pair, RankedRange.follow(range));
    }
    answer.begin(pair);
    Candidates candidates = narrow(whole);
    ends.checkThoseNextTo(candidates, pair);
    while (range.steps() == Range.Steps.FIRST_PARENT_THEN_INSIDE && candidates.count() == 1) {
      String merge = candidates.hashes().getFirst();
      List<String> parents = repository.parents(merge);
      if (parents.size() < 2 || candidates.graph.parentCount(candidates.tip()) > 1) {
        break;
      }
      candidates = narrow(level(new Ends.Pair(parents.getFirst(), merge), Follow.INSIDE_TIP));
    }
    answer.settle();
  }

  private RankedRange level(Ends.Pair pair, Follow follow) {
    var level = new RankedRange(run, repository, pair, follow, run.run);
    show(level, level.candidates());
    return level;
  }

  private Candidates narrow(RankedRange level) {
    answer.descend();
    return Narrowing.narrow(
        run.run,
        jobs,
        level.graph,
        range.newVerdict(),
        level.chooser,
        candidates -> {
          answer.update(candidates);
          show(level, candidates);
          if (candidates.count() > 1) {
            ends.checkGoodIfInDoubt();
          }
        });
  }

  private void show(RankedRange level, Candidates candidates) {
    standing = level.standing(candidates);
    watcher.accept(standing);
    double seconds = standing.secondsLeft();
    run.run.report(standing.describe() + (seconds < 1 ? "" : ", " + Durations.brief(seconds)), -1);
  }
}
