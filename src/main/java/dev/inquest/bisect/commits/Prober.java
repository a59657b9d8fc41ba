package dev.inquest.bisect.commits;

import static dev.inquest.bisect.commits.CommitSearch.CLEAN;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.commits.Clones.State;
import dev.inquest.bisect.commits.CommitPlan.Rule;
import dev.inquest.history.GitRepository;
import dev.inquest.history.PrivateClone;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Takes one commit from checkout to verdict. */
final class Prober {

  private static final int LAUNCH_TRIES = 3;

  private final Run run;
  private final CommitPlan plan;
  private final GitRepository repository;
  private final Clones clones;

  Prober(Run run, CommitPlan plan, GitRepository repository, Clones clones) {
    this.run = run;
    this.plan = plan;
    this.repository = repository;
    this.clones = clones;
  }

  Judgement probe(RunningProbe attempt) {
    for (int tries = 1; ; tries++) {
      try {
        Judgement judgement = tryOnce(attempt);
        // At a shutdown the test is signalled along with Inquest, and its failure means nothing.
        attempt.checkCancelled();
        return requireStart(judgement);
      } catch (Launcher.Failed e) {
        if (tries == LAUNCH_TRIES) {
          throw e;
        }
        attempt.note(e.getMessage() + "\nTrying again.");
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(tries));
      }
    }
  }

  private Judgement tryOnce(RunningProbe attempt) {
    String hash = attempt.point().replace(CLEAN, "");
    String folder = plan.recipe().folder();
    if (folder != null) {
      return judge(attempt, hash, Path.of(folder), _ -> {});
    }
    try (var lease = clones.take(attempt.point().endsWith(CLEAN) || Extra.CLEAN.isOn(run))) {
      try {
        checkOut(attempt, hash, lease.folder);
      } catch (PrivateClone.Incomplete e) {
        lease.mark(State.READY);
        return Judgement.of(Outcome.BUILD_BROKEN, String.valueOf(e.getMessage()));
      }
      try {
        return judge(attempt, hash, lease.folder, lease::mark);
      } catch (Launcher.Failed e) {
        if (!e.started) {
          lease.mark(State.READY);
        }
        throw e;
      }
    }
  }

  private void checkOut(RunningProbe attempt, String hash, Path folder) {
    attempt.report("checking out", -1);
    attempt.note("Checking out " + hash + " in " + folder);
    var clone = new PrivateClone(repository, folder, launch -> launch.run(attempt));
    clone.checkOut(hash);
    for (String fix : plan.recipe().apply()) {
      if (!repository.isAncestor(fix, hash)) {
        attempt.note(
            clone.apply(fix)
                ? "Applied " + fix
                : "Going on without " + fix + ", which does not apply");
      }
    }
  }

  private Judgement judge(RunningProbe attempt, String hash, Path folder, Consumer<State> reached) {
    var tester = new Tester(run, plan, attempt, hash, folder);
    String build = plan.recipe().build();
    Judgement judgement = build == null ? null : tester.build(build);
    if (judgement == null) {
      // Without a build command, the test may well be the build.
      reached.accept(build == null ? State.BUILDING : State.TESTING);
      judgement = tester.test();
    }
    if (!tester.wasCutShort()) {
      reached.accept(State.READY);
    }
    if (plan.verdicts().rule() != Rule.MANUAL) {
      return judgement;
    }
    String result =
        build == null && plan.recipe().test().isEmpty() ? "" : " (" + judgement.reason() + ")";
    return run.ask(
        attempt, "Commit " + hash + " is ready in " + folder + result + ". Good, bad or skip?");
  }

  /**
   * A test that some commits lack is skipped there. One that cannot start anywhere stops the run.
   */
  private Judgement requireStart(Judgement judgement) {
    if (judgement.outcome() != Outcome.CANNOT_START) {
      return judgement;
    }
    String program = plan.recipe().test().getFirst();
    boolean inCheckout =
        plan.recipe().checksOut()
            && program.matches(".*[/\\\\].*")
            && !Path.of(program).isAbsolute();
    boolean hasWorked = run.results().stream().anyMatch(trial -> trial.verdict() != Verdict.SKIP);
    Path folder = Path.of(Objects.requireNonNullElse(plan.recipe().folder(), ""));
    if (hasWorked && (inCheckout || Processes.find(folder, program).isPresent())) {
      return judgement;
    }
    throw new UserError(
        "The test cannot start: "
            + judgement.detail().replaceFirst("^Cannot start ", "")
            + (inCheckout
                ? ". It runs in a checkout of its own, so a file that is not committed needs an"
                    + " absolute path"
                : ""));
  }
}
