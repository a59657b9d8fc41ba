package dev.inquest.bisect.compiler;

import dev.inquest.bisect.Adoption;
import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.probing.Cc1Line;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.versions.ToolchainSearch;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Remark;
import dev.inquest.triage.Comparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes sure that a command fails here, and learns how often, before anything is searched. */
final class Baseline {
  private static final Space SPACE = Space.TOOLCHAINS;
  private static final int QUICK_SECONDS = 5;

  private final Prober prober;
  private final ToolchainSearch versions;
  private final Plan plan;
  private final List<Conclusion> remarks = new ArrayList<>();

  Baseline(Prober prober, ToolchainSearch versions, Plan plan) {
    this.prober = prober;
    this.versions = versions;
    this.plan = plan;
  }

  BaselineResult establish() {
    prober.run().report("Trying the command", -1);
    Failure crash = plan.crash();
    var wanted =
        new Failing(
            plan.compilation(),
            crash == null
                ? new Oracle.AnyFailure()
                : new Oracle.SameFailure(crash, Comparison.Shared.INPUT),
            1);
    VersionOutcome first = versions.row(plan.compilation().toolchain().name(), wanted);
    remarks.addAll(first.remarks());
    prober.calibrate(
        hangs(first) || first.outcome() == Outcome.TIMED_OUT ? 0 : first.probe().seconds());
    Optional<VersionOutcome> bad = Optional.of(first).filter(VersionOutcome::isBad);
    if (crash != null) {
      bad =
          bad.or(() -> withVerifier(first, wanted))
              .or(() -> onAnotherVersion(first, wanted))
              .or(() -> adopted(first, wanted));
    }
    return bad.map(this::repeat).orElseGet(() -> notReproduced(first, wanted));
  }

  private static boolean hangs(VersionOutcome row) {
    return Exits.isHang(row.judgement().failure());
  }

  /**
   * Tries again with the IR verifier on. Release builds skip it, so they crash later or not at all
   * where the reporter's build printed a verifier error.
   */
  private Optional<VersionOutcome> withVerifier(VersionOutcome plain, Failing wanted) {
    Optional<Compilation> verifying =
        plain.outcome() == Outcome.ERROR ? Optional.empty() : verifying(plain.compilation());
    String point = plain.probe().point() + " with the IR verifier on";
    Optional<ProbeResult> probe =
        verifying
            .map(line -> prober.probe(SPACE, point, wanted.with(line), Execution::symbolized))
            .filter(ProbeResult::isBad);
    if (probe.isEmpty()) {
      return Optional.empty();
    } else if (plain.judgement().failure() == null) {
      remarks.add(Remark.of(Remark.Kind.NEEDS_VERIFIER));
      return Optional.of(
          new VersionOutcome(
              verifying.orElseThrow(), List.of(), plain.errors(), plain.lacks(), probe.get()));
    }
    remarks.add(Remark.of(Remark.Kind.VERIFIER_CONFIRMS));
    return Optional.of(plain.judged(plain.judgement().as(Outcome.FAILED)));
  }

  private Optional<Compilation> verifying(Compilation compilation) {
    if (compilation.compiler() == Compiler.RUSTC) {
      return Optional.of(compilation.plus("-Zverify-llvm-ir").unstable());
    } else if (compilation.compiler() != Compiler.CLANG) {
      return Optional.empty();
    }
    return Cc1Line.of(prober, compilation)
        .filter(line -> line.flags().contains("-disable-llvm-verifier"))
        .map(line -> line.without(option -> option.name().equals("-disable-llvm-verifier")));
  }

  private Optional<VersionOutcome> adopted(VersionOutcome first, Failing wanted) {
    Optional<VersionOutcome> row =
        adoptable(first, versions.table(first, wanted))
            .filter(_ -> Adoption.isChosen(prober.run()));
    row.ifPresent(_ -> remarks.add(Remark.of(Remark.Kind.ADOPTED)));
    return row.map(found -> found.judged(found.judgement().as(Outcome.FAILED)));
  }

  private static Optional<VersionOutcome> adoptable(
      VersionOutcome own, List<VersionOutcome> table) {
    return Stream.concat(Stream.of(own), table.reversed().stream())
        .filter(row -> Adoption.isPossible(row.judgement()))
        .findFirst();
  }

  private Optional<VersionOutcome> onAnotherVersion(VersionOutcome first, Failing wanted) {
    List<VersionOutcome> rows = versions.table(first, wanted);
    int own = rows.stream().map(VersionOutcome::toolchain).toList().indexOf(first.toolchain());
    List<VersionOutcome> others =
        rows.stream()
            .filter(row -> !row.toolchain().equals(first.toolchain()))
            .sorted(Comparator.comparingInt(row -> Math.abs(rows.indexOf(row) - own)))
            .toList();
    Optional<VersionOutcome> nearest = others.stream().filter(VersionOutcome::isBad).findFirst();
    for (VersionOutcome row : others) {
      if (nearest.isEmpty() && row.judgement().failure() != null) {
        nearest = withVerifier(row, wanted);
      }
    }
    nearest.ifPresent(
        row ->
            remarks.add(
                Remark.of(
                    Remark.Kind.OTHER_VERSION_USED, first.probe().point(), row.probe().point())));
    return nearest;
  }

  private BaselineResult notReproduced(VersionOutcome own, Failing wanted) {
    Failure crash = plan.crash();
    boolean all = plan.steps().contains(SPACE) || crash != null;
    List<VersionOutcome> rows =
        all
            ? versions.table(own, crash == null ? Failing.not(plan.compilation()) : wanted)
            : List.of(own);
    var conclusions = new ArrayList<Conclusion>();
    conclusions.add(own.tried());
    conclusions.addAll(Advice.of(plan, own, rows));
    if (crash != null) {
      adoptable(own, rows)
          .flatMap(row -> Adoption.offer(crash, row.judgement()))
          .ifPresent(conclusions::add);
    }
    return new BaselineResult.Ends(
        SearchResult.Outcome.NOT_REPRODUCED,
        own.compilation(),
        conclusions,
        rows.stream().map(VersionOutcome::probe).toList(),
        null);
  }

  /**
   * Repeats a crash to see whether it is flaky, more often if it is quick. A hang is not repeated.
   */
  private BaselineResult repeat(VersionOutcome row) {
    Failing named =
        new Failing(row.compilation(), new Oracle.NoFailure(), 1).lookingFor(row.judgement());
    if (hangs(row)) {
      return new BaselineResult.Fails(row, named.acrossBuilds(), named, remarks);
    }
    boolean quick = row.probe().seconds() < QUICK_SECONDS;
    int steady = quick ? 5 : 3;
    // A crash of the identical command counts as the same unless it is shown to differ.
    IntFunction<ProbeResult> again =
        run ->
            prober
                .run()
                .probe(
                    SPACE,
                    row.probe().point() + ", run " + run,
                    running -> {
                      Judgement seen = prober.judge(named, running).judgement();
                      return seen.outcome() == Outcome.CANNOT_TELL ? seen.as(Outcome.FAILED) : seen;
                    });
    List<ProbeResult> runs =
        new ArrayList<>(
            prober.each(IntStream.rangeClosed(2, steady).boxed().toList(), again::apply));
    var count = new AtomicInteger(1);
    Flakiness seen =
        Flakiness.measure(
            steady,
            Flakiness.MOST_COMPILER_RUNS / (quick ? 1 : 4),
            () -> {
              runs.add(again.apply(count.incrementAndGet()));
              return runs.getLast().isBad();
            });
    int repeats = seen.compilerRepeats();
    if (seen.tooRareToSearch()) {
      var remark = Remark.of(Remark.Kind.TOO_FLAKY, seen.failures(), seen.runs());
      return new BaselineResult.Ends(
          SearchResult.Outcome.NOT_REPRODUCED,
          row.compilation(),
          List.of(remark),
          prober.run().probes(SPACE),
          null);
    } else if (seen.isFlaky()) {
      remarks.add(Remark.of(Remark.Kind.FLAKY, seen.failures(), seen.runs(), repeats));
    }
    ProbeResult plain = runs.stream().filter(ProbeResult::isBad).findFirst().orElse(row.probe());
    prober.calibrate(plain.seconds());
    var repeated = new Failing(row.compilation(), named.oracle(), repeats);
    return new BaselineResult.Fails(
        row, repeated.acrossBuilds(), oneInput(repeated.lookingFor(plain.judgement())), remarks);
  }

  private Failing oneInput(Failing failing) {
    List<Source> inputs = failing.compilation().inputs();
    for (Source input : inputs.size() > 1 ? inputs : List.<Source>of()) {
      Failing alone = failing.with(failing.compilation().withInput(input));
      if (prober.probe(SPACE, input.word() + " alone", alone).isBad()) {
        remarks.add(Remark.of(Remark.Kind.ONE_INPUT_FAILS, input.word()));
        return alone;
      }
    }
    return failing;
  }
}
