package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Compilation.Source;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.wrongcode.BuildCommands;
import dev.inquest.bisect.compiler.wrongcode.WrongCode;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Miscompiled;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.PassAtFault.Stage;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the file, the function and the pass that make a program behave wrongly. */
public final class WrongCodeSearch {
  private static final int MOST_OTHER_BACK_ENDS = 3;

  private final PassProbes probes;
  private final ResultBuilder answer;
  private final Failing given;
  private final @Nullable Compilation reference;
  private final List<Toolchain> good;
  private Failing failing;

  /** Compiles only the miscompiled file. */
  private Compilation alone;

  private @Nullable String file;
  private @Nullable String function;

  /** {@code good} are versions that may build the program rightly, the likeliest first. */
  public WrongCodeSearch(
      Prober prober, Toolchains toolchains, Failing given, List<Toolchain> good) {
    this.given = given;
    this.good = good;
    WrongCode oracle = (WrongCode) given.oracle();
    reference =
        oracle.ownReference() ? BuildCommands.unoptimised(given.compilation()) : oracle.reference();
    probes = new PassProbes(prober, toolchains, given.compilation());
    answer = new ResultBuilder(prober.run(), Space.PASSES);
    failing = WrongCode.varying(WrongCode.Varies.PASSES, given);
    alone = given.compilation();
  }

  /** Its {@link PassResult#alone} has the miscompiled file for its one input. */
  public PassResult run() {
    probes.prober.run().report("Looking for the guilty pass", -1);
    SearchResult result = search().result();
    var conclusions = new ArrayList<>(result.conclusions());
    if (file != null || function != null) {
      conclusions.add(Math.min(1, conclusions.size()), new Miscompiled(file, function));
    }
    Compilation whole = given.compilation();
    List<Source> others =
        whole.inputs().stream().filter(input -> !input.equals(alone.input())).toList();
    Failing reducible =
        file == null ? null : given.with(GuiltyFile.beside(whole, alone.input(), others));
    return new PassResult(result.with(conclusions, result.artifacts()), reducible);
  }

  private PassResult search() {
    Compilation line = failing.compilation();
    if (line.usesLto()) {
      Failing plain = failing.with(line.without(option -> option.name().startsWith("-flto")));
      if (probes.fails("without LTO", plain)) {
        failing = plain;
        alone = plain.compilation();
      } else {
        return line.compiler() == Compiler.GCC
            ? found(Stage.LINK_TIME, null, null)
            : bisect(probes.underLinkLimit(failing), -1, Stage.LINK_TIME, this::inLto);
      }
    }
    if (line.inputs().size() > 1 && !findFile()) {
      return PassResult.unsure(
          answer, null, file == null ? Remark.Kind.NO_SINGLE_FILE : Remark.Kind.NOT_FILE_BY_ITSELF);
    }
    if (line.compiler() == Compiler.GCC) {
      return take(new PassSwitches(probes, answer, failing).ofGcc(alone));
    } else if (line.compiler() == Compiler.RUSTC) {
      failing = failing.with(Stages.inOneUnit(line));
      alone = failing.compilation();
      if (!probes.fails("in one codegen unit", failing)) {
        return PassResult.unsure(answer, null, Remark.Kind.NEEDS_CODEGEN_UNITS);
      }
    }
    return bisect(
        limit -> probes.failing("program", failing, limit, null),
        Stages.ownLimit(alone),
        Stage.AFTER_FRONT_END,
        this::inCompiler);
  }

  private boolean findFile() {
    Optional<GuiltyFile.Found> found =
        Optional.ofNullable(reference)
            .flatMap(right -> new GuiltyFile(probes, failing, right).find());
    if (found.isEmpty()) {
      return false;
    }
    file = found.get().source().word();
    alone = alone.withInput(found.get().source());
    Failing withObjects = found.get().withObjects();
    failing = withObjects == null ? failing : withObjects;
    return withObjects != null;
  }

  /**
   * Bisects the limit on passes, and hands the first pass that makes the program wrong to {@code
   * then}: null if it is wrong with no optional pass at all.
   */
  private PassResult bisect(
      IntFunction<Limited> probe,
      int ownLimit,
      Stage stage,
      Function<@Nullable Pass, PassResult> then) {
    Limited all = probe.apply(ownLimit);
    if (!all.isBad()) {
      return PassResult.unsure(answer, null, Remark.Kind.NOT_UNDER_LIMIT);
    }
    Boundary boundary = probes.narrow(new Boundary(-1, all.passes()), List.of(), probe);
    return boundary.isExact()
        ? then.apply(probe.apply(boundary.bad()).last())
        : PassResult.between(
            answer, PassAtFault.wrongCode(stage, null, null), boundary, probe, null);
  }

  private PassResult inCompiler(@Nullable Pass first) {
    if (first == null) {
      return withNoOptionalPass();
    }
    if (isOfBackEnd(first)) {
      function = first.function().orElse(null);
      new BackEndSearch(probes, answer, Optional.empty())
          .capture(Failing.not(alone.linksC() ? Stages.withoutLinking(alone) : alone), first);
      return found(Stage.BACK_END, first, null);
    }
    return inOptimiser(first);
  }

  private boolean isOfBackEnd(Pass pass) {
    if (alone.compiler() == Compiler.RUSTC) {
      return !PassFunction.differ(
          irAfter(pass.number() - 1, "before.ll"), irAfter(pass.number(), "after.ll"));
    }
    return alone.compiler() == Compiler.LLC
        || pass.number()
            > probes
                .failing(
                    "optimiser", Failing.not(Stages.optimiser(alone)), Stages.ownLimit(alone), null)
                .passes();
  }

  /** When rustc links, it first compiles the allocator's shim, whose passes are counted too. */
  private Path irAfter(int limit, String name) {
    Compilation emitting = Stages.optimiser(alone);
    return probes.irAfter(
        alone.compiler() == Compiler.RUSTC ? emitting.plus("--emit=link") : emitting, limit, name);
  }

  private PassResult withNoOptionalPass() {
    if (alone.compiler() == Compiler.RUSTC
        && probes.passes(
            "without MIR optimisations",
            failing.with(alone.unstable().plus("-Zmir-opt-level=0")))) {
      return take(new PassSwitches(probes, answer, failing).ofMir());
    }
    Path unoptimised = probes.file("unoptimised.ll");
    if (alone.compiler() == Compiler.CLANG) {
      probes.capture("front end only", Failing.not(Stages.frontEnd(alone)), unoptimised);
      if (probeAtO0("the front end's IR", unoptimised).isBad()) {
        answer.artifact(Role.IR_AFTER, "The front end's IR", unoptimised);
        return found(Stage.FRONT_END, null, null);
      }
    }
    return PassResult.unsure(answer, null, Remark.Kind.NO_OPTIONAL_PASS);
  }

  /** The first pass that makes the program wrong may only hand good IR to a faulty back end. */
  private PassResult inOptimiser(Pass first) {
    Path before = irAfter(first.number() - 1, "before.ll");
    Path after = irAfter(first.number(), "after.ll");
    Pass located = PassFunction.located(first, before);
    function = located.function().or(() -> PassFunction.onlyChanged(before, after)).orElse(null);
    Pass pass =
        function != null && located.unit().contains("Loop at depth")
            ? new Pass(first.number(), first.name(), "a loop in function " + function)
            : located;
    answer
        .artifact(Role.IR_BEFORE, "Before " + pass.name(), before)
        .artifact(Role.IR_AFTER, "After " + pass.name(), after);
    if (alone.compiler() != Compiler.CLANG) {
      return found(Stage.OPTIMISER, pass, null, Remark.Kind.MAY_ONLY_EXPOSE);
    }
    // Even at -O0 part of the back end runs, so another version's back end is the better check.
    for (Toolchain version : good.stream().limit(MOST_OTHER_BACK_ENDS).toList()) {
      Verdict verdict = throughBackEndOf(version, after);
      if (verdict == Verdict.GOOD) {
        return found(
            Stage.BACK_END, null, pass, Remark.Kind.RIGHT_WITH_GOOD_BACK_END, version.name());
      } else if (verdict == Verdict.BAD) {
        return found(
            Stage.OPTIMISER, pass, null, Remark.Kind.WRONG_WITH_GOOD_BACK_END, version.name());
      }
    }
    return switch (probeAtO0("the IR after pass " + pass.number(), after).verdict()) {
      case GOOD -> found(Stage.BACK_END, null, pass, Remark.Kind.RIGHT_WITHOUT_OPTIMISATION);
      case BAD -> found(Stage.OPTIMISER, pass, null, Remark.Kind.WRONG_WITHOUT_OPTIMISATION);
      case SKIP -> found(Stage.OPTIMISER, pass, null, Remark.Kind.MAY_ONLY_EXPOSE);
    };
  }

  /**
   * The verdict on this IR through another version's back end. It is a skip unless that version
   * builds the whole program correctly, and the IR as adapted for it is still miscompiled here.
   */
  private Verdict throughBackEndOf(Toolchain version, Path ir) {
    if (!Files.exists(ir)
        || !probes.passes(version.name(), failing.with(failing.compilation().on(version)))) {
      return Verdict.SKIP;
    }
    return new OlderIr(probes, alone.on(version))
        .of(ir)
        .map(
            readable ->
                Stages.limited(failing.compilation(), 0)
                    .onIr(readable)
                    .plusCc1("-disable-llvm-passes"))
        .filter(
            backEnd ->
                probes.fails(
                    "the IR for " + version.name() + ", through this back end",
                    failing.with(backEnd)))
        .map(
            backEnd ->
                probes
                    .probe(
                        "that IR through the back end of " + version.name(),
                        failing.with(backEnd.on(version)))
                    .verdict())
        .orElse(Verdict.SKIP);
  }

  /** Runs IR as it stands, through a back end that does not optimise. */
  private ProbeResult probeAtO0(String what, Path ir) {
    if (!Files.exists(ir)) {
      return new ProbeResult(0, Space.PASSES, what, Judgement.of(Judgement.Outcome.UNTESTABLE), 0);
    }
    Compilation plain =
        BuildCommands.unoptimised(failing.compilation()).onIr(ir).plusCc1("-disable-llvm-passes");
    return probes.probe(what + " at -O0", failing.with(plain));
  }

  private PassResult inLto(@Nullable Pass first) {
    if (first == null) {
      return PassResult.unsure(answer, null, Remark.Kind.NO_OPTIONAL_PASS);
    }
    function = first.function().orElse(null);
    return found(Stage.LINK_TIME, first, null, Remark.Kind.MAY_ONLY_EXPOSE);
  }

  private PassResult take(PassSwitches.Found found) {
    function = found.function();
    return found.result();
  }

  private PassResult found(Stage stage, @Nullable Pass pass, @Nullable Pass exposedBy) {
    return PassResult.found(
        PassResult.on(answer, PassAtFault.wrongCode(stage, pass, exposedBy)), Optional.empty());
  }

  private PassResult found(
      Stage stage,
      @Nullable Pass pass,
      @Nullable Pass exposedBy,
      Remark.Kind proof,
      Object... values) {
    return PassResult.found(
        PassResult.on(answer, PassAtFault.wrongCode(stage, pass, exposedBy)).remark(proof, values),
        Optional.empty());
  }
}
