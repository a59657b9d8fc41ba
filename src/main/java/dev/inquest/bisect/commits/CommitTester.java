package dev.inquest.bisect.commits;

import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a commit to its verdict, with as many runs of the test as that needs. */
final class CommitTester {
  /** So many failures in a row make a test steady. */
  private static final int STEADY = 5;

  private static final int MOST_RUNS = 300;
  private static final int SKIP_TRIES = 3;

  private final CommitRun run;
  private final CommitPlan plan;
  private final CommitBuilds builds;

  CommitTester(CommitRun run, CommitBuilds builds) {
    this.run = run;
    this.builds = builds;
    plan = run.plan;
  }

  /** A probe of the search. That of the bad end also learns whether the test is flaky. */
  ProbeResult probe(String hash) {
    boolean confidenceGiven = plan.verdicts().confidence() != null;
    return visit(
        hash,
        run.has(Extra.CLEAN),
        runs -> {
          if (!hash.equals(plan.range().bad()) || !(confidenceGiven || run.confirms())) {
            return Flakiness.repeat(run.repeats(), runs::next);
          }
          // Confirmation catches what two runs of a slow test miss.
          Judgement judgement = runs.expectFailure(() -> runs.within(5, 2, STEADY));
          if (judgement.verdict() == Verdict.BAD && (confidenceGiven || runs.tally.isFlaky())) {
            run.allowFor(runs.tally);
          }
          return judgement;
        });
  }

  /**
   * Probes a commit once more, from nothing, and journals how often its test ran and failed.
   *
   * @param passes how often it must pass, asked for once it is built; null if it should fail
   */
  ProbeResult probeAgain(String hash, @Nullable ToIntFunction<RunningProbe> passes) {
    String point = run.again(hash);
    run.run.remember(point, new Flakiness(0, 0));
    return visit(
        point,
        true,
        runs -> {
          runs.retriesSkips = true;
          Judgement judgement =
              passes == null
                  ? runs.expectFailure(() -> STEADY)
                  : runs.measure(passes.applyAsInt(runs.running), () -> STEADY);
          run.run.remember(point, runs.tally);
          return judgement;
        });
  }

  /** What {@link #probeAgain} counted; empty for a probe of release 0.1.0, which ran once. */
  Optional<Flakiness> tally(String hash) {
    return run.run.recall(run.again(hash), Flakiness.class);
  }

  private ProbeResult visit(String point, boolean clean, Function<Runs, Judgement> testing) {
    String hash = CommitRun.hash(point);
    return run.run.probe(
        Space.COMMITS,
        point,
        running -> {
          Judgement judgement =
              builds.withCommit(
                  running, hash, clean, site -> new Runs(running, hash, site).all(testing));
          // At a shutdown the test is signalled along with Inquest, and its failure means nothing.
          running.checkCancelled();
          requireStart(judgement);
          return judgement;
        });
  }

  /**
   * A test that some commits lack is skipped there. One that cannot start anywhere stops the run.
   */
  private void requireStart(Judgement judgement) {
    if (judgement.outcome() != Outcome.CANNOT_START) {
      return;
    }
    String program = plan.recipe().test().stream().findFirst().orElse("");
    boolean inCheckout = run.testsWhatItBuilds();
    boolean hasWorked = run.results().stream().anyMatch(r -> r.verdict() != Verdict.SKIP);
    Path folder = Path.of(Objects.requireNonNullElse(plan.recipe().folder(), ""));
    if (!hasWorked || !(inCheckout || Processes.find(folder, program).isPresent())) {
      throw new UserError(
          "The test cannot start: "
              + judgement.detail()
              + (inCheckout
                  ? ". It runs in a checkout of its own, so a file that is not committed needs an"
                      + " absolute path"
                  : ""));
    }
  }

  /** The runs of the test on one build. */
  private final class Runs {
    private final RunningProbe running;
    private final String hash;
    private final CommitBuilds.Site site;
    private final List<Probe.Step> steps;
    private Flakiness tally = new Flakiness(0, 0);
    private @Nullable Judgement firstFailure;
    private double seconds;

    /** Whether a skipped run is retried, since the other failure that caused it may be flaky. */
    private boolean retriesSkips;

    Runs(RunningProbe running, String hash, CommitBuilds.Site site) {
      this.running = running;
      this.hash = hash;
      this.site = site;
      steps = Stream.concat(site.preparation().stream(), Stream.of(site.test())).toList();
    }

    Judgement all(Function<Runs, Judgement> testing) {
      Judgement judgement =
          prepare()
              .orElseGet(
                  () ->
                      plan.recipe().test().isEmpty()
                          ? Judgement.of(Outcome.PASSED, "built")
                          : run.isManual() ? next() : testing.apply(this));
      if (!run.isManual()) {
        return judgement;
      }
      boolean ran = !site.preparation().isEmpty() || !plan.recipe().test().isEmpty();
      return run.run.ask(
          running,
          "Commit %s is ready in %s%s. Good, bad or skip?"
              .formatted(hash, site.folder(), ran ? " (" + judgement.reason() + ")" : ""));
    }

    /**
     * For a commit that should fail: if it passes, repeats the test so that a rare failure can
     * show.
     */
    Judgement expectFailure(IntSupplier steady) {
      boolean confidenceGiven = plan.verdicts().confidence() != null;
      Judgement first = next();
      int most = Math.max(run.repeats(), confidenceGiven ? MOST_RUNS : within(20, 10, 100));
      return first.verdict() == Verdict.GOOD ? measure(most - 1, steady) : rate(first, steady);
    }

    /** Runs it until it has passed so often or, once it has failed, until the rate is known. */
    Judgement measure(int passes, IntSupplier steady) {
      return rate(Flakiness.repeat(passes, this::next), steady);
    }

    private Judgement rate(Judgement judgement, IntSupplier steady) {
      Judgement failed = firstFailure;
      if (failed == null) {
        return judgement.verdict() == Verdict.GOOD && tally.runs() > 1
            ? Judgement.of(judgement.outcome(), tally.runs() + " times")
            : judgement;
      }
      var _ =
          Flakiness.measure(
              tally.isFlaky() ? 2 * STEADY : steady.getAsInt(),
              MOST_RUNS,
              () -> next().verdict() != Verdict.GOOD);
      return failed.noting(tally.failures() + " of " + tally.runs() + " runs");
    }

    /** How many runs fit in so many seconds. */
    int within(double budget, int fewest, int most) {
      return (int) Math.clamp(budget / Math.max(seconds, 1e-3), fewest, most);
    }

    Judgement next() {
      Judgement judgement = once();
      for (int tries = 1;
          judgement.verdict() == Verdict.SKIP
              && (retriesSkips || tally.runs() > 0)
              && tries < SKIP_TRIES;
          tries++) {
        judgement = once();
      }
      boolean bad = judgement.verdict() == Verdict.BAD;
      if (judgement.verdict() != Verdict.SKIP) {
        tally = new Flakiness(tally.failures() + (bad ? 1 : 0), tally.runs() + 1);
      }
      firstFailure = bad && firstFailure == null ? judgement : firstFailure;
      return judgement;
    }

    private Optional<Judgement> prepare() {
      try {
        return probe().prepare(running);
      } catch (Launch.CannotStart e) {
        return Optional.of(Judgement.of(Outcome.CANNOT_START, e.problem()));
      }
    }

    private Judgement once() {
      double start = running.seconds();
      try {
        return probe().test(running);
      } catch (Launch.CannotStart e) {
        return Judgement.of(Outcome.CANNOT_START, e.problem());
      } finally {
        seconds = running.seconds() - start;
      }
    }

    private Probe probe() {
      return new Probe(steps, oracle(), 1);
    }

    private Oracle oracle() {
      if (site.oracle() != null) {
        return site.oracle();
      } else if (plan.verdicts().rule() != Rule.SIGNATURE) {
        return new Oracle.ExitStatus();
      }
      boolean badEnd = hash.equals(plan.range().bad());
      Failure seen =
          run.failureAtBadEnd()
              .orElse(badEnd && firstFailure != null ? firstFailure.failure() : null);
      boolean adopts = run.has(Extra.ADOPT);
      List<Failure> wanted =
          Stream.of(adopts && seen != null ? null : plan.crash().wanted(), seen)
              .filter(Objects::nonNull)
              .toList();
      if (wanted.isEmpty() && !badEnd) {
        throw new UserError("There is no failure to look for: none was read at the bad end");
      }
      return new SignatureOracle(
          wanted, adopts && badEnd && seen == null, run.errorsPass(), site.debugged());
    }
  }
}
