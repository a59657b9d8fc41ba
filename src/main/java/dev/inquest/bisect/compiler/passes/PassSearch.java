package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.PassAtFault.Stage;
import dev.inquest.model.search.Remark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Says in which stage a compiler crashes or hangs, and then in which pass.
 *
 * <p>The IR is verified between the stages. A release build passes broken IR on silently, so the
 * stage that crashes need not be the one at fault.
 */
public final class PassSearch {
  private final Toolchains toolchains;
  private final PassProbes probes;
  private final ResultBuilder answer;
  private final Failing given;
  private final Optional<Pass> named;

  /**
   * {@code seen} is the failure with all that could be learned of it, such as the stack of a hang.
   */
  public PassSearch(Prober prober, Toolchains toolchains, Failing given, @Nullable Failure seen) {
    this.toolchains = toolchains;
    this.given = given;
    named = PassResult.namedBy(seen);
    probes = new PassProbes(prober, toolchains, given.compilation());
    answer = new ResultBuilder(prober.run(), Space.PASSES);
  }

  public PassResult run() {
    probes.prober.run().report("Looking for the guilty pass", -1);
    Compiler compiler = given.compilation().compiler();
    if (compiler == Compiler.CARGO) {
      return PassResult.unsure(answer, null, Remark.Kind.NEEDS_RUSTC_LINE);
    } else if (compiler == Compiler.RUSTDOC || compiler == Compiler.CLIPPY) {
      return found(PassAtFault.in(Stage.FRONT_END, null));
    }
    Failing failing = given;
    if (failing.compilation().linksC()) {
      Failing apart = failing.with(Stages.withoutLinking(failing.compilation()));
      if (compiler == Compiler.LLD || !probes.fails("without linking", apart)) {
        return new LinkSearch(probes, answer, failing).run();
      }
      failing = apart;
    }
    if (compiler == Compiler.GCC) {
      return ofGcc(failing);
    }
    failing =
        ifStillFailing(
            "without debug information", failing, Stages.withoutDebugInfo(failing.compilation()));
    if (compiler == Compiler.LLC) {
      return new BackEndSearch(probes, answer, named).run(failing, true, 0);
    }
    if (compiler == Compiler.OPT) {
      return afterFrontEnd(failing, Path.of(failing.compilation().input().path()));
    }
    Path unoptimised = probes.file("unoptimised.ll");
    if (probes
        .capture(
            "front end only", failing.with(Stages.frontEnd(failing.compilation())), unoptimised)
        .isBad()) {
      return found(PassAtFault.in(Stage.FRONT_END, null));
    }
    Optional<String> complaint = probes.complaint("the front end's IR", unoptimised);
    if (complaint.isPresent()) {
      answer.artifact(Role.IR_AFTER, "The front end's IR", unoptimised);
      return found(new PassAtFault(Stage.FRONT_END, null, null, complaint.get()));
    }
    if (compiler == Compiler.RUSTC) {
      failing = failing.with(Stages.inOneUnit(failing.compilation()));
      if (!probes.fails("in one codegen unit", failing)) {
        return PassResult.unsure(answer, Stage.AFTER_FRONT_END, Remark.Kind.NEEDS_CODEGEN_UNITS);
      }
    }
    return afterFrontEnd(failing, unoptimised);
  }

  private PassResult afterFrontEnd(Failing failing, Path unoptimised) {
    Compilation compilation = failing.compilation();
    Path optimised = probes.file("optimised.ll");
    Limited middle =
        probes.failing(
            "optimiser",
            failing.with(Stages.optimiser(compilation)),
            Stages.ownLimit(compilation),
            optimised);
    var optimiser = new OptimiserSearch(probes, answer, failing, unoptimised);
    if (middle.isBad()) {
      return optimiser.ofCrash(middle.passes());
    }
    if (!Files.exists(optimised)) {
      return PassResult.unsure(
          answer, null, Remark.Kind.NO_IR, middle.result().judgement().reason());
    }
    Optional<String> complaint = probes.complaint("the optimised IR", optimised);
    if (complaint.isPresent()) {
      return optimiser.ofBrokenIr(middle.passes(), complaint.get());
    }
    if (compilation.compiler() == Compiler.OPT) {
      return PassResult.unsure(answer, null, Remark.Kind.NEEDS_OPTS_OWN_WORK);
    }
    if (probes.opt == null) {
      return unverified(failing, middle.passes());
    }
    Toolchain llc = toolchains.sameLlvm(compilation.toolchain(), Compiler.LLC).orElse(null);
    Optional<Failing> alone = LlcLines.find(probes, llc, failing, optimised, middle.passes());
    return new BackEndSearch(probes, answer, named)
        .run(alone.orElse(failing), alone.isPresent(), alone.isPresent() ? 0 : middle.passes());
  }

  /** Without an opt to verify the IR, bisects the whole compiler and rules out no stage. */
  private PassResult unverified(Failing failing, int optimiserPasses) {
    IntFunction<Limited> probe = limit -> probes.failing("whole compiler", failing, limit, null);
    Limited all = probe.apply(Stages.ownLimit(failing.compilation()));
    if (!all.isBad()) {
      return PassResult.unsure(answer, Stage.AFTER_FRONT_END, Remark.Kind.NOT_UNDER_LIMIT);
    }
    Boundary boundary = probes.narrow(new Boundary(-1, all.passes()), List.of(), probe);
    if (!boundary.isExact()) {
      return PassResult.between(
          answer, PassAtFault.in(Stage.AFTER_FRONT_END, null), boundary, probe, null);
    }
    // The optimiser ran to its end, so the crash comes after any pass of its that is needed.
    Pass needed = probe.apply(boundary.bad()).last();
    PassResult.on(
        answer,
        needed != null && needed.number() > optimiserPasses
            ? PassAtFault.in(Stage.BACK_END, needed)
            : new PassAtFault(Stage.BACK_END, named.orElse(null), needed, null));
    return PassResult.found(
        answer.remark(Remark.Kind.INSTALL_OPT, failing.compilation().toolchain().llvm()),
        Optional.empty());
  }

  /** gcc has no limit on its passes, but it names the one that crashed. */
  private PassResult ofGcc(Failing failing) {
    if (probes.fails("front end only", failing.with(failing.compilation().plus("-fsyntax-only")))) {
      return found(PassAtFault.in(Stage.FRONT_END, null));
    }
    return found(
        PassAtFault.in(
            Stage.AFTER_FRONT_END, named.map(pass -> new Pass(0, pass.name(), "")).orElse(null)));
  }

  private PassResult found(PassAtFault fault) {
    return PassResult.found(PassResult.on(answer, fault), Optional.empty());
  }

  private Failing ifStillFailing(String point, Failing failing, Compilation other) {
    boolean better =
        other.flags().size() < failing.compilation().flags().size()
            && probes.fails(point, failing.with(other));
    return better ? failing.with(other) : failing;
  }
}
