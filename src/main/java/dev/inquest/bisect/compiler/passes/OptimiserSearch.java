package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.PassAtFault.Stage;
import dev.inquest.model.search.Remark;
import dev.inquest.triage.Headline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Finds the pass of the optimiser that crashes, or that first breaks the IR. No back end runs. */
final class OptimiserSearch {
  private final PassProbes probes;
  private final ResultBuilder answer;
  private final Failing whole;
  private final Failing emitting;
  private final Path unoptimised;

  OptimiserSearch(PassProbes probes, ResultBuilder answer, Failing whole, Path unoptimised) {
    this.probes = probes;
    this.answer = answer;
    this.whole = whole;
    this.unoptimised = unoptimised;
    emitting = whole.with(Stages.optimiser(whole.compilation()));
  }

  /** The optimiser failed after it had started {@code passes} optional passes. */
  PassResult ofCrash(int passes) {
    IntFunction<Limited> probe = limit -> probes.failing("optimiser", emitting, limit, null);
    // Most often the pass that was running is the guilty one, and two probes prove it.
    Boundary boundary = probes.narrow(new Boundary(-1, passes), List.of(passes - 1), probe);
    if (!boundary.isExact()) {
      return PassResult.between(
          answer, PassAtFault.in(Stage.OPTIMISER, null), boundary, probe, null);
    }
    Compilation limited = Stages.limited(emitting.compilation(), boundary.bad());
    if (boundary.bad() == 0) {
      return blame(
          PassAtFault.in(Stage.OPTIMISER, probes.lastStarted(limited).orElse(null)), unoptimised);
    }
    Path before = probes.irAfter(emitting.compilation(), boundary.good(), "before.ll");
    Optional<String> complaint = probes.complaint("the IR before pass " + boundary.bad(), before);
    if (complaint.isPresent()) {
      return ofBrokenIr(boundary.good(), complaint.get());
    }
    Pass needed = probe.apply(boundary.bad()).last();
    if (needed == null || !probe.apply(boundary.bad()).isBad()) {
      return PassResult.unsure(answer, Stage.OPTIMISER, Remark.Kind.NOT_UNDER_LIMIT);
    }
    Optional<Pass> required =
        probes.lastStarted(limited).filter(last -> !PassNames.areSame(last.name(), needed.name()));
    return required.isEmpty()
        ? blame(PassAtFault.in(Stage.OPTIMISER, PassFunction.located(needed, before)), before)
        : blame(
            new PassAtFault(
                Stage.OPTIMISER, required.get(), PassFunction.located(needed, before), null),
            unoptimised);
  }

  /** The IR is broken once {@code passes} passes have run. */
  PassResult ofBrokenIr(int passes, String complaint) {
    IntFunction<Limited> probe = limit -> probes.breaking(emitting.compilation(), limit, complaint);
    Boundary boundary = probes.narrow(new Boundary(-1, passes), List.of(), probe);
    var unnamed = new PassAtFault(Stage.OPTIMISER, null, null, complaint);
    if (!boundary.isExact()) {
      return PassResult.between(answer, unnamed, boundary, probe, null);
    }
    Pass pass = probe.apply(boundary.bad()).last();
    if (pass == null) {
      return blame(unnamed, unoptimised);
    }
    Path before = probes.irAfter(emitting.compilation(), boundary.good(), "before.ll");
    var fault =
        new PassAtFault(Stage.OPTIMISER, PassFunction.located(pass, before), null, complaint);
    PassResult.on(answer, fault)
        .artifact(
            Role.IR_AFTER,
            "After " + pass.name(),
            probes.irAfter(emitting.compilation(), boundary.bad(), "after.ll"));
    Failure first = whole.failure().orElseThrow();
    if (!String.valueOf(first.message()).contains(complaint)) {
      boolean linked =
          probes.failing("whole compiler", whole, boundary.bad(), null).isBad()
              && !probes.failing("whole compiler", whole, boundary.good(), null).isBad();
      answer.remark(
          linked ? Remark.Kind.FOLLOWS_FROM_BROKEN_IR : Remark.Kind.MAY_FOLLOW_FROM_BROKEN_IR,
          Headline.of(first).line());
    }
    return withLine(fault, before);
  }

  private PassResult blame(PassAtFault fault, Path before) {
    PassResult.on(answer, fault);
    return withLine(fault, before);
  }

  private PassResult withLine(PassAtFault fault, Path before) {
    Pass pass = fault.pass();
    if (pass != null && !before.equals(unoptimised)) {
      answer.artifact(Role.IR_BEFORE, "Before " + pass.name(), before);
    }
    Compilation compilation = whole.compilation();
    Optional<Failing> alone = Optional.empty();
    if (probes.opt != null && Files.exists(before)) {
      var lines = new OptLines(probes, probes.opt, whole, fault.complaint());
      alone = pass == null ? Optional.empty() : lines.ofPass(pass.name(), before);
      if (alone.isEmpty() && compilation.compiler() != Compiler.OPT) {
        alone = lines.ofWholePipeline(unoptimised);
        if (alone.isEmpty() || (pass != null && fault.exposedBy() == null)) {
          answer.remark(
              alone.isPresent() ? Remark.Kind.NEEDS_WHOLE_PIPELINE : Remark.Kind.NO_OPT_LINE);
        }
      }
    }
    if (alone.isEmpty() && compilation.compiler() == Compiler.CLANG && Files.exists(unoptimised)) {
      alone = OptLines.tryLine(probes, whole.with(compilation.onIr(unoptimised)), null);
    }
    return PassResult.found(answer, alone);
  }
}
