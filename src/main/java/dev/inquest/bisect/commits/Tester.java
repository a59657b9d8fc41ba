package dev.inquest.bisect.commits;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.Transcript;
import dev.inquest.bisect.commits.CommitPlan.Rule;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Comparison;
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
  private final RunningProbe attempt;
  private final String hash;
  private final Path folder;
  private final Launcher launcher;
  private @Nullable Failure wanted;
  private boolean cutShort;

  Tester(Run run, CommitPlan plan, RunningProbe attempt, String hash, Path folder) {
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
    return run.result(Space.COMMITS, plan.range().bad())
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
    return oracle(wanted).judgePreparation(exit).orElse(null);
  }

  private Oracle oracle(@Nullable Failure failure) {
    if (plan.verdicts().rule() != Rule.SIGNATURE) {
      return new Oracle.ExitStatus();
    }
    return failure == null
        ? new Oracle.AnyFailure()
        : new Oracle.SameFailure(failure, Comparison.Shared.INPUT);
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
        : Flakiness.repeat(repeats.get(), this::once);
  }

  /** Learns how often the test fails where it is known to. */
  private Judgement measure(double confidence) {
    Judgement failed = null;
    int failures = 0;
    int runs = 0;
    while (failures < 10 && runs < 300) {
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
      return Judgement.of(Outcome.PASSED, runs + " times");
    }
    run.remember(REPEATS, new Flakiness(failures, runs).repeats(confidence));
    return failed.noting(failures + " of " + runs + " runs");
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
      return new Oracle.ExitStatus().judge(exit);
    }
    Judgement judgement = bySignature(exit);
    if (judgement.outcome() == Outcome.ERROR
        && plan.verdicts().errorsPass()
        && exit.status() < Oracle.GIT_SKIP) {
      return judgement.as(Outcome.CLEAN_ERROR);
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
    Judgement judgement = oracle(wanted).judge(exit);
    return judgement.outcome() == Outcome.CANNOT_TELL
        ? failureAtBadEnd(run, plan).map(seen -> oracle(seen).judge(exit)).orElse(judgement)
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
    var transcript = new Transcript(_ -> true);
    Exit exit =
        transcript.of(launcher.run(attempt, command, folder, variables(), seconds, transcript));
    cutShort = Exits.cutShort(exit) != null || exit.stoppedFromOutside(Host.CURRENT);
    return exit;
  }

  /**
   * Unless the user set one: ten times the longest probe, so that a hang does not end the night.
   */
  private @Nullable Double timeLimit() {
    if (plan.recipe().testSeconds() != null) {
      return plan.recipe().testSeconds();
    }
    return run.results().stream()
        .filter(trial -> trial.verdict() != Verdict.SKIP)
        .map(ProbeResult::seconds)
        .max(Double::compare)
        .map(longest -> Math.max(SHORTEST_DEFAULT_LIMIT, 10 * longest))
        .orElse(null);
  }

  private boolean isBadEnd() {
    return hash.equals(plan.range().bad());
  }
}
