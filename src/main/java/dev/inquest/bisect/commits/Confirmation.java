package dev.inquest.bisect.commits;

import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Probes once more the few commits that an answer rests on: with clean builds, and with the test
 * repeated until a failure as rare as the one seen is ruled out. If a verdict changes, it finds the
 * likely cause and takes back all that this cause could have spoiled.
 */
final class Confirmation {
  private static final String STALE = "stale";

  private final CommitRun run;
  private final CommitTester tester;

  Confirmation(CommitRun run, CommitTester tester) {
    this.run = run;
    this.tester = tester;
  }

  /**
   * True if one of these verdicts was wrong, so that the search must go on. Each time, a commit
   * gets a better-founded verdict than before, so the search terminates.
   */
  boolean overturns(Map<String, Verdict> claims) {
    if (!run.confirms()) {
      return false;
    }
    probe(checkable(claims));
    Optional<String> wrong = dissent(claims);
    if (wrong.isEmpty()) {
      return false;
    }
    ProbeResult again = again(wrong.get()).orElseThrow();
    if (run.result(wrong.get()).filter(old -> old.verdict() == again.verdict()).isPresent()) {
      return false;
    }
    takeBack(again, tester.tally(wrong.get()).orElseThrow());
    return true;
  }

  /** Leaves out verdicts given by hand, unless the whole search is manual. */
  private Map<String, Verdict> checkable(Map<String, Verdict> claims) {
    var kept = new LinkedHashMap<>(claims);
    kept.keySet()
        .removeIf(
            hash -> !run.isManual() && run.result(hash).filter(CommitRun::isByHand).isPresent());
    return kept;
  }

  private void probe(Map<String, Verdict> claims) {
    List<String> failing =
        claims.keySet().stream().filter(h -> claims.get(h) == Verdict.BAD).toList();
    // The failing side starts first, as its rate says how often the other must pass.
    var order = new LinkedHashSet<>(failing);
    order.addAll(claims.keySet());
    try (var jobs =
        new Jobs<String, ProbeResult>(
            run.plan.jobs(),
            hash ->
                tester.probeAgain(
                    hash,
                    failing.contains(hash) ? null : running -> awaitPasses(failing, running)))) {
      do {
        jobs.probeAll(
            order,
            hash ->
                run.confirms()
                    && run.result(run.again(hash)).isEmpty()
                    && dissent(claims).isEmpty());
      } while (dissent(claims).isEmpty() && undoPassesWithFewRuns(order, failing));
    }
  }

  /** Undoes good verdicts with too few runs, from an earlier round or from release 0.1.0. */
  private boolean undoPassesWithFewRuns(Set<String> hashes, List<String> failing) {
    return run.undo(
        result -> {
          String hash = CommitRun.hash(result.point());
          return hashes.contains(hash)
              && result.point().equals(run.again(hash))
              && tester
                  .tally(hash)
                  .map(t -> result.isGood() && t.runs() > 0 && t.runs() < passes(failing))
                  .orElse(true);
        });
  }

  private int awaitPasses(List<String> failing, RunningProbe running) {
    while (failing.stream().anyMatch(hash -> run.result(run.again(hash)).isEmpty())) {
      running.report("waiting for the other build", -1);
      running.checkCancelled();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    return passes(failing);
  }

  private int passes(List<String> failing) {
    return failing.stream()
        .flatMap(hash -> tester.tally(hash).stream())
        .filter(tally -> tally.failures() > 0)
        .mapToInt(run::repeats)
        .reduce(run.repeats(), Math::max);
  }

  private Optional<ProbeResult> again(String hash) {
    return run.result(run.again(hash)).filter(_ -> tester.tally(hash).isPresent());
  }

  /**
   * The first commit whose repeat gave another verdict. A skip counts only if it had been good or
   * bad.
   */
  Optional<String> dissent(Map<String, Verdict> claims) {
    return checkable(claims).keySet().stream()
        .filter(
            hash ->
                again(hash)
                    .map(ProbeResult::verdict)
                    .filter(verdict -> verdict != claims.get(hash))
                    .filter(verdict -> verdict != Verdict.SKIP || wasJudged(hash))
                    .isPresent())
        .findFirst();
  }

  private boolean wasJudged(String hash) {
    return run.result(hash).filter(result -> result.verdict() != Verdict.SKIP).isPresent();
  }

  private void takeBack(ProbeResult again, Flakiness tally) {
    boolean failed = again.isBad() && tally.runs() > 0;
    boolean tooFewRuns = failed && tally.isFlaky() && run.repeats(tally) > 2 * run.repeats();
    if (run.isIncremental() && !tooFewRuns) {
      run.undo(
          result ->
              !CommitRun.isByHand(result)
                  && !isAgain(result)
                  && !(result.isBad() && result.point().equals(run.plan.range().bad())));
      run.run.remember(STALE, true);
      run.choose(Extra.CLEAN);
    } else if (failed) {
      // The run that passed counts too.
      run.allowFor(new Flakiness(tally.failures(), tally.runs() + 1));
      run.undo(result -> result.isGood() && !CommitRun.isByHand(result));
    }
    for (ProbeResult result : run.results()) {
      String hash = CommitRun.hash(result.point());
      if (isAgain(result)
          && !run.result(hash).map(ProbeResult::verdict).equals(Optional.of(result.verdict()))) {
        run.run.overrule(Space.COMMITS, hash, result.judgement());
      }
    }
  }

  private boolean isAgain(ProbeResult result) {
    return result.point().equals(run.again(CommitRun.hash(result.point())));
  }

  /** How far claims that nothing contradicts have been confirmed. */
  CommitConclusion extent(Map<String, Verdict> claims) {
    List<String> failing =
        claims.keySet().stream().filter(h -> claims.get(h) == Verdict.BAD).toList();
    var failed = new Flakiness(0, 0);
    int passes = 0;
    if (checkable(claims).size() < claims.size() || (run.isManual() && !run.confirms())) {
      return new CommitConclusion.Unconfirmed(CommitConclusion.Gap.BY_HAND);
    }
    for (String hash : claims.keySet()) {
      ProbeResult again = again(hash).orElse(null);
      Flakiness tally = tester.tally(hash).orElse(failed);
      if (again == null || (again.isGood() && tally.runs() > 0 && tally.runs() < passes(failing))) {
        return new CommitConclusion.Unconfirmed(CommitConclusion.Gap.NOT_ASKED);
      } else if (again.verdict() == Verdict.SKIP) {
        return new CommitConclusion.Unconfirmed(CommitConclusion.Gap.PARENT_NOT_JUDGED);
      } else if (again.isBad()) {
        failed = tally;
      } else {
        passes = tally.runs();
      }
    }
    return new CommitConclusion.Confirmed(
        run.plan.range().findFix(),
        run.plan.recipe().checksOut(),
        failed.failures(),
        failed.runs(),
        passes);
  }

  /** The flaky test or stale builds that the search ran into. */
  List<CommitConclusion> troubles() {
    var troubles = new ArrayList<CommitConclusion>();
    run.flakiness()
        .filter(Flakiness::isFlaky)
        .ifPresent(
            seen ->
                troubles.add(
                    new CommitConclusion.FlakyTest(seen.failures(), seen.runs(), run.repeats())));
    if (run.run.recall(STALE, Boolean.class).isPresent()) {
      troubles.add(new CommitConclusion.StaleBuilds());
    }
    return troubles;
  }
}
