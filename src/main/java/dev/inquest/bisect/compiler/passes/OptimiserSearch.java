package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Symptom;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.model.SearchResult.Artifact.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the pass of the optimiser that crashes, or that first breaks the IR. No back end runs. */
final class OptimiserSearch {
  private final PassProbes probes;
  private final Answer answer;
  private final Failing whole;
  private final Failing emitting;
  private final Path unoptimised;

  OptimiserSearch(PassProbes probes, Answer answer, Failing whole, Path unoptimised) {
    this.probes = probes;
    this.answer = answer;
    this.whole = whole;
    this.unoptimised = unoptimised;
    emitting = whole.with(Stages.optimiser(whole.compilation()));
  }

  /** The optimiser failed after it had started {@code passes} optional passes. */
  Blame ofCrash(int passes) {
    IntFunction<Limited> probe = limit -> probes.crashing("optimiser", emitting, limit, null);
    // Most often the pass that was running is the guilty one, and two probes prove it.
    Boundary boundary = probes.narrow(new Boundary(-1, passes), List.of(passes - 1), probe);
    if (!boundary.isExact()) {
      return Blame.between(answer.say("The optimiser is at fault."), boundary, probe, null);
    }
    if (boundary.bad() == 0) {
      return ofRequiredPass(null);
    }
    Path before = capture(boundary.good(), "before.ll");
    Optional<String> complaint = probes.complaint("the IR before pass " + boundary.bad(), before);
    if (complaint.isPresent()) {
      return ofBrokenIr(boundary.good(), complaint.get());
    }
    Pass pass = probe.apply(boundary.bad()).last();
    if (pass == null || !probe.apply(boundary.bad()).isBad()) {
      return Blame.unsure(
          answer.say(
              "The optimiser is at fault, but under a limit it does not fail in the same way."));
    }
    answer.say(
        "The optimiser is at fault: the failure begins with "
            + pass.readable()
            + " (pass "
            + pass.number()
            + ").");
    return blame(pass, before, null);
  }

  /** The IR is broken once {@code passes} passes have run. */
  Blame ofBrokenIr(int passes, String complaint) {
    IntFunction<Limited> probe = limit -> probes.breaking(emitting.compilation(), limit, complaint);
    Boundary boundary = probes.narrow(new Boundary(-1, passes), List.of(), probe);
    if (!boundary.isExact()) {
      return Blame.between(
          answer.say("The optimiser is at fault: it breaks the IR (" + complaint + ")."),
          boundary,
          probe,
          null);
    }
    Pass pass = probe.apply(boundary.bad()).last();
    if (pass == null) {
      return ofRequiredPass(complaint);
    }
    answer.say(
        "The optimiser is at fault: "
            + pass.readable()
            + " (pass "
            + pass.number()
            + ") breaks the IR: "
            + complaint
            + ".");
    Path before = capture(boundary.good(), "before.ll");
    answer.artifact(Role.IR_AFTER, "After " + pass.name(), capture(boundary.bad(), "after.ll"));
    boolean linked =
        probes.crashing("whole compiler", whole, boundary.bad(), null).isBad()
            && !probes.crashing("whole compiler", whole, boundary.good(), null).isBad();
    answer.say(
        linked
            ? "The first failure ("
                + whole.symptom().describe()
                + ") follows from that: it appears with this pass, and not before."
            : "The first failure ("
                + whole.symptom().describe()
                + ") probably follows from that, though it needs later passes too.");
    return blame(pass, before, complaint);
  }

  private Blame ofRequiredPass(@Nullable String complaint) {
    Optional<Pass> named = complaint == null ? Blame.namedBy(whole.symptom()) : Optional.empty();
    answer.say(
        "The optimiser is at fault, in a pass that cannot be skipped"
            + named.map(pass -> ": " + pass.readable()).orElse("")
            + ".");
    if (complaint != null) {
      answer.say("It breaks the IR: " + complaint + ".");
    }
    return blame(
        named.orElse(new Pass(0, "a required pass of the optimiser", "")), unoptimised, complaint);
  }

  private Blame blame(Pass pass, Path before, @Nullable String complaint) {
    answer.culprit(pass.title()).artifact(Role.IR_BEFORE, "Before " + pass.name(), before);
    Optional<Failing> alone = Optional.empty();
    if (probes.opt != null && Files.exists(before)) {
      var lines = new OptLines(probes, probes.opt, whole, complaint);
      alone = lines.ofPass(pass.name(), before);
      if (alone.isEmpty() && whole.compilation().compiler() != Compiler.OPT) {
        alone = lines.ofWholePipeline(unoptimised);
        answer.say(
            alone.isPresent()
                ? "The pass does not fail by itself, but the whole pipeline does in opt."
                : "No opt line was found that fails on the IR.");
      }
    }
    Compilation compilation = whole.compilation();
    if (alone.isEmpty() && compilation.compiler() == Compiler.CLANG && Files.exists(unoptimised)) {
      alone = OptLines.tryLine(probes, whole.with(compilation.onIr(unoptimised)), null);
    }
    return Blame.found(answer, alone);
  }

  private Path capture(int limit, String name) {
    Path file = probes.file(name);
    Compilation limited = Stages.limited(emitting.compilation(), limit);
    probes.capture(
        "write the IR after " + limit + " passes to " + name,
        new Failing(limited, new Symptom.None()),
        file);
    return file;
  }
}
