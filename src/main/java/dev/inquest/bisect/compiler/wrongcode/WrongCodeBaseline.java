package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Program;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.BaselineResult;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.versions.ToolchainSearch;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Remark.Kind;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.platform.Emulator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure, before anything is searched, that the reference behaves the same each time, that the
 * suspect build behaves otherwise, and that the program is not itself at fault.
 */
public final class WrongCodeBaseline {
  private static final Space SPACE = Space.TOOLCHAINS;

  /** So many wrong runs in a row make the failure steady. */
  private static final int STEADY = 4;

  /**
   * @param behaviour null if it did not build
   * @param seconds that one run took
   */
  private record Sample(
      @Nullable Behaviour behaviour, String buildError, boolean repeatable, double seconds) {}

  private final Prober prober;
  private final ToolchainSearch versions;
  private final Compilation given;
  private final RunPlan plan;
  private ProgramRunner runner;

  public WrongCodeBaseline(
      Prober prober,
      ToolchainSearch versions,
      Toolchains toolchains,
      Compilation given,
      RunPlan plan) {
    this.prober = prober;
    this.versions = versions;
    this.given = BuildCommands.toProgram(given);
    this.plan = plan.on(this.given);
    runner = new ProgramRunner(prober, toolchains, plan.program(), prober.timeLimit());
  }

  /** With {@code anyVersion}, another version is taken if this one builds the program rightly. */
  public BaselineResult establish(boolean anyVersion) {
    try {
      return withReference(anyVersion);
    } catch (Emulator.Missing e) {
      return ends(new Conclusion.Verbatim(e.getMessage() + "."));
    }
  }

  private BaselineResult withReference(boolean anyVersion) {
    prober.run().report("Running the reference build", -1);
    boolean userDefined = plan.expectedOutput() != null || plan.program().test() != null;
    if (plan.reference() == null && !userDefined && !BuildCommands.isOptimised(given)) {
      return ends(Remark.of(Kind.NO_REFERENCE));
    }
    Compilation reference =
        plan.reference() == null ? BuildCommands.unoptimised(given) : plan.reference();
    Sample sample = sample(key("the reference", reference), reference, Program.REFERENCE_RUNS);
    Behaviour seen = sample.behaviour();
    if (seen == null) {
      return ends(Remark.of(Kind.DOES_NOT_BUILD, sample.buildError()));
    }
    Behaviour expected =
        userDefined
            ? new Behaviour(
                List.of(), Objects.requireNonNullElse(plan.expectedOutput(), ""), 0, null)
            : seen;
    if (userDefined
        && plan.program().test() == null
        && seen.signal() == null
        && seen.status() != null
        && seen.firstDifference(expected) < 0) {
      expected = seen;
    }
    if (expected.status() == null) {
      return ends(Remark.of(Kind.DOES_NOT_END, Math.round(sample.seconds())));
    } else if (seen.isLike(expected) && !sample.repeatable()) {
      return ends(Remark.of(Kind.NOT_REPEATABLE));
    }
    runner =
        runner.withLimit(
            Duration.ofSeconds(
                Math.round(Program.secondsAllowed(seen.status() == null ? 0 : sample.seconds()))));
    boolean right = seen.isLike(expected);
    Behaviour shown = expected.with(right ? runner.commands(reference) : List.of());
    var oracle =
        new WrongCode(
            runner,
            WrongOutput.of(shown, shown),
            shown,
            right ? reference : null,
            right && plan.reference() == null,
            List.of(),
            WrongCode.Varies.COMMAND);
    return withSuspect(new Failing(given, oracle, Program.REFERENCE_RUNS), oracle, anyVersion);
  }

  private BaselineResult withSuspect(Failing wanted, WrongCode oracle, boolean anyVersion) {
    prober.run().report("Trying the command", -1);
    VersionOutcome own = versions.row(given.toolchain().name(), wanted);
    prober.calibrate(own.probe().seconds());
    List<VersionOutcome> rows =
        own.isBad() || !anyVersion ? List.of(own) : versions.table(own, wanted);
    Optional<VersionOutcome> bad = VersionOutcome.newestBad(rows);
    if (bad.isEmpty()) {

      return new BaselineResult.Ends(
          Outcome.NOT_REPRODUCED,
          given,
          List.of(own.tried()),
          rows.stream().map(VersionOutcome::probe).toList(),
          null);
    }
    VersionOutcome row = bad.get();
    var remarks = new ArrayList<Conclusion>(row.remarks());
    if (!row.equals(own)) {
      remarks.add(Remark.of(Kind.OTHER_VERSION_USED, own.probe().point(), row.probe().point()));
    }
    Wrong wrong =
        prober
            .run()
            .learn(
                key("the wrong runs", row.compilation()),
                Wrong.class,
                running -> measure(row.compilation(), oracle.expected(), running));
    int repeats = wrong.flakiness().compilerRepeats();
    if (wrong.output() == null || wrong.flakiness().tooRareToSearch()) {
      return ends(
          Remark.of(Kind.TOO_FLAKY, wrong.flakiness().failures(), wrong.flakiness().runs()));
    } else if (repeats > 1) {
      remarks.add(
          Remark.of(Kind.FLAKY, wrong.flakiness().failures(), wrong.flakiness().runs(), repeats));
    }
    prober.run().report("Looking for undefined behaviour", -1);
    Failing failing = new Failing(row.compilation(), oracle, repeats);
    var check =
        new ProgramCheck(
            new SanitizerCheck(
                runner.withLimit(runner.limit().multipliedBy(2)),
                row.compilation(),
                oracle.expected()),
            WrongCode.varying(WrongCode.Varies.PASSES, failing));
    Optional<ProgramCheck.Undefined> undefined = check.run();
    var checked =
        new WrongCode(
            runner,
            wrong.output(),
            oracle.expected(),
            oracle.reference(),
            oracle.ownReference(),
            List.copyOf(check.quiet),
            WrongCode.Varies.COMMAND);
    WrongOutput shown = checked.shownBy(row.compilation());
    if (undefined.isPresent()) {
      SanitizerCheck.Finding finding = undefined.get().finding();
      VersionOutcome seen =
          finding == null
              ? row
              : VersionOutcome.of(finding.check().of(row.compilation()), finding.probe());
      return new BaselineResult.Ends(
          Outcome.UNDEFINED_BEHAVIOUR,
          row.compilation(),
          List.of(undefined.get().conclusion(), shown),
          prober.run().probes(SPACE),
          seen);
    }
    remarks.addFirst(shown);
    remarks.addAll(check.remarks);
    return new BaselineResult.Fails(
        row, failing.judgedBy(checked), failing.judgedBy(checked), remarks);
  }

  private record Wrong(@Nullable WrongOutput output, Flakiness flakiness) {}

  /**
   * Wrong output may differ from run to run, as garbage does; what counts is how often it is wrong.
   */
  private Wrong measure(Compilation line, Behaviour expected, RunningProbe running) {

    var wrong = new ArrayList<Behaviour>();
    Flakiness flakiness =
        Flakiness.measure(
            STEADY,
            Flakiness.MOST_COMPILER_RUNS,
            () -> {
              ProgramRunner.Observed observed = runner.observe(line, 1, running);
              return !observed.runs().isEmpty()
                  && !observed.isLike(expected)
                  && wrong.add(observed.behaviour());
            });
    return new Wrong(
        wrong.isEmpty() ? null : WrongOutput.of(expected, wrong.getFirst()), flakiness);
  }

  private Sample sample(String name, Compilation line, int times) {
    return prober
        .run()
        .learn(
            name,
            Sample.class,
            running -> {
              ProgramRunner.Observed observed = runner.observe(line, times, running);
              return observed.runs().isEmpty()
                  ? new Sample(null, observed.built().judgement().detail(), false, 0)
                  : new Sample(
                      observed.behaviour(),
                      "",
                      observed.isLike(observed.behaviour()),
                      observed.runs().getLast().seconds());
            });
  }

  /** One run of an issue tries several recipes on several versions, and journals them all. */
  private String key(String what, Compilation line) {
    return what + " of " + line.toolchain().name() + versions.label();
  }

  private BaselineResult ends(Conclusion conclusion) {
    return new BaselineResult.Ends(
        Outcome.NOT_REPRODUCED, given, List.of(conclusion), prober.run().probes(SPACE), null);
  }
}
