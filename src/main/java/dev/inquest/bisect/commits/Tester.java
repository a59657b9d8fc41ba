package dev.inquest.bisect.commits;

import dev.inquest.bisect.Attempt;
import dev.inquest.bisect.Judge;
import dev.inquest.bisect.Judgement;
import dev.inquest.bisect.Judgement.Outcome;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.Trial;
import dev.inquest.bisect.commits.CommitPlan.Rule;
import dev.inquest.model.Failure;
import dev.inquest.model.Probe.Verdict;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds and tests one commit, in a folder that is ready for it, and judges what happens. */
final class Tester {
  private static final String REPEATS = "repeats";
  private static final double SHORTEST_DEFAULT_LIMIT = 600;

  private final Run run;
  private final CommitPlan plan;
  private final Attempt attempt;
  private final String hash;
  private final Path folder;
  private final Launcher launcher;
  private @Nullable Failure wanted;
  private boolean cutShort;

  Tester(Run run, CommitPlan plan, Attempt attempt, String hash, Path folder) {
    this.run = run;
    this.plan = plan;
    this.attempt = attempt;
    this.hash = hash;
    this.folder = folder;
    launcher = new Launcher(plan.recipe().launcher(), run.folder());
    wanted =
        plan.crash().failures().stream()
            .findFirst()
            .or(() -> failureAtBadEnd(run, plan))
            .orElse(null);
    if (wanted == null && plan.verdicts().rule() == Rule.SIGNATURE && !isBadEnd()) {
      throw new UserError("There is no failure to look for: none was read at the bad end");
    }
  }

  static Optional<Failure> failureAtBadEnd(Run run, CommitPlan plan) {
    return run.trial(Space.COMMITS, plan.range().bad())
        .filter(trial -> trial.verdict() == Verdict.BAD)
        .map(trial -> trial.judgement().failure());
  }

  /** Whether the last command ran out of time or memory, and so may have left half a file. */
  boolean wasCutShort() {
    return cutShort;
  }

  /** The verdict, if the build decides it. */
  @Nullable Judgement build(String line) {
    attempt.report("building", -1);
    Exit exit = execute(Processes.shell(Host.CURRENT, line), plan.recipe().buildSeconds());
    // With nothing to compare with, what a successful build prints is no failure.
    boolean judged =
        plan.verdicts().rule() == Rule.SIGNATURE && (wanted != null || !exit.succeeded());
    Judgement judgement = judged ? bySignature(exit) : Judge.cutShort(exit);
    if (judgement != null && judgement.verdict() == Verdict.BAD) {
      return judgement.because("in the build: " + judgement.reason());
    }
    if (exit.succeeded()) {
      return plan.recipe().test().isEmpty() ? judgement : null;
    }
    Judge.requireSpace(exit);
    return judgement == null
            || judgement.outcome() == Outcome.ERROR
            || judgement.outcome() == Outcome.CANNOT_START
        ? Judgement.of(Outcome.BUILD_BROKEN, "the build failed, " + Judge.ending(exit))
        : judgement.because("in the build: " + judgement.reason());
  }

  Judgement test() {
    if (plan.recipe().test().isEmpty()) {
      return Judgement.of(Outcome.PASSED, "built");
    }
    Double confidence = plan.verdicts().confidence();
    if (confidence == null) {
      attempt.report("testing", -1);
      return once();
    }
    Optional<Integer> repeats = run.recall(REPEATS, Integer.class);
    return repeats.isEmpty() || attempt.point().equals(plan.range().bad())
        ? measure(confidence)
        : repeat(repeats.get());
  }

  private Judgement repeat(int times) {
    for (int i = 1; i <= times; i++) {
      attempt.report("testing, run " + i + " of " + times, -1);
      Judgement judgement = once();
      if (judgement.verdict() != Verdict.GOOD) {
        return judgement.because(judgement.reason() + " (run " + i + ")");
      }
    }
    return Judgement.of(Outcome.PASSED, "passed " + times + " times");
  }

  /** Learns how often the test fails where it is known to. */
  private Judgement measure(double confidence) {
    Judgement failed = null;
    int failures = 0;
    int runs = 0;
    while (failures < Repeats.FAILURES_TO_MEASURE && runs < Repeats.RUNS_TO_MEASURE) {
      attempt.report("testing, run " + ++runs + ", " + failures + " failed", -1);
      Judgement judgement = once();
      if (judgement.verdict() == Verdict.SKIP) {
        return judgement;
      } else if (judgement.verdict() == Verdict.BAD) {
        failures++;
        failed = failed == null ? judgement : failed;
        wanted = wanted == null ? judgement.failure() : wanted;
      }
    }
    if (failed == null) {
      return Judgement.of(Outcome.PASSED, "passed " + runs + " times");
    }
    run.remember(REPEATS, Repeats.needed(failures, runs - failures, confidence));
    return failed.because(failed.reason() + " (" + failures + " of " + runs + " runs)");
  }

  private Judgement once() {
    List<String> test = plan.recipe().test();
    Exit exit;
    try {
      exit = execute(test, timeLimit());
    } catch (Launch.CannotStart e) {
      return Judgement.of(Outcome.CANNOT_START, String.valueOf(e.getMessage()));
    }
    if (plan.verdicts().rule() != Rule.SIGNATURE) {
      return Judge.byExitCode(exit);
    }
    Judgement judgement = bySignature(exit);
    if (judgement.outcome() == Outcome.ERROR
        && plan.verdicts().errorsPass()
        && exit.status() < Judge.GIT_SKIP) {
      return Judgement.of(Outcome.PASSED, "an ordinary error, " + judgement.reason());
    }
    if (judgement.outcome() != Outcome.CANNOT_TELL || exit.crash(Host.CURRENT) == null) {
      return judgement;
    }
    // The debugger's own status says nothing, so the crash keeps the first run's.
    return Debugger.around(test)
        .map(command -> execute(command, timeLimit()))
        .map(
            debugged ->
                new Exit(exit.status(), false, debugged.output(), debugged.cut(), exit.seconds()))
        .map(this::bySignature)
        .orElse(judgement);
  }

  /** The bad end's failure is the wanted one, and may show more of it than the report did. */
  private Judgement bySignature(Exit exit) {
    Judgement judgement = Judge.bySignature(exit, wanted);
    return judgement.outcome() == Outcome.CANNOT_TELL
        ? failureAtBadEnd(run, plan).map(seen -> Judge.bySignature(exit, seen)).orElse(judgement)
        : judgement;
  }

  /** Line numbers drift from commit to commit, so a signature needs the stack. */
  private Map<String, String> variables() {
    var variables = new TreeMap<>(Map.of("INQUEST_COMMIT", hash));
    if (plan.verdicts().rule() == Rule.SIGNATURE) {
      Map<String, String> inherited = System.getenv();
      variables.put("RUST_BACKTRACE", inherited.getOrDefault("RUST_BACKTRACE", "1"));
      variables.put(
          "UBSAN_OPTIONS", "print_stacktrace=1:" + inherited.getOrDefault("UBSAN_OPTIONS", ""));
    }
    return variables;
  }

  private Exit execute(List<String> command, @Nullable Double seconds) {
    var sieve = new Sieve();
    boolean read = plan.verdicts().rule() == Rule.SIGNATURE;
    Exit exit =
        sieve.restore(
            launcher.run(
                attempt, command, folder, variables(), seconds, read ? sieve::take : _ -> {}));
    cutShort = Judge.cutShort(exit) != null || exit.stoppedFromOutside(Host.CURRENT);
    return exit;
  }

  /**
   * Unless the user set one: ten times the longest probe, so that a hang does not end the night.
   */
  private @Nullable Double timeLimit() {
    if (plan.recipe().testSeconds() != null) {
      return plan.recipe().testSeconds();
    }
    return run.trials().stream()
        .filter(trial -> trial.verdict() != Verdict.SKIP)
        .map(Trial::seconds)
        .max(Double::compare)
        .map(longest -> Math.max(SHORTEST_DEFAULT_LIMIT, 10 * longest))
        .orElse(null);
  }

  private boolean isBadEnd() {
    return hash.equals(plan.range().bad());
  }
}
