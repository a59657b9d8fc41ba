package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Says whether the front end, the optimiser or the back end is at fault, and then which pass.
 *
 * <p>The IR is verified between the stages. A release build hands broken IR on without a word, so
 * the stage that crashes need not be the one at fault.
 */
public final class PassSearch {
  private static final String FRONT_END = "the front end";

  private final Toolchains toolchains;
  private final PassProbes probes;
  private final Answer answer;
  private final Failing given;

  public PassSearch(Prober prober, Toolchains toolchains, Failing given) {
    this.toolchains = toolchains;
    this.given = given;
    Toolchain toolchain = given.compilation().toolchain();
    probes =
        new PassProbes(
            prober,
            toolchain.llvm() == 0
                ? null
                : toolchains.sameLlvm(toolchain, Compiler.OPT).orElse(null));
    answer = new Answer(prober.run(), Space.PASSES);
  }

  public Blame run() {
    probes.prober.run().report("Looking for the guilty pass", -1);
    Compiler compiler = given.compilation().compiler();
    if (compiler == Compiler.GCC) {
      return ofGcc();
    }
    Failing failing =
        ifStillFailing(
            "without debug information", given, Stages.withoutDebugInfo(given.compilation()));
    if (compiler == Compiler.LLC) {
      return new BackEndSearch(probes, answer).run(failing, true, 0);
    }
    if (compiler == Compiler.OPT) {
      return afterFrontEnd(failing, Path.of(failing.compilation().input().path()));
    }
    Path unoptimised = probes.file("unoptimised.ll");
    ProbeResult front =
        probes.capture(
            "front end only", failing.with(Stages.frontEnd(failing.compilation())), unoptimised);
    if (front.verdict() == Verdict.BAD) {
      return Blame.found(
          answer
              .culprit(FRONT_END)
              .say("The front end is at fault: it fails before any of LLVM's passes runs."),
          Optional.empty());
    }
    Optional<String> complaint = probes.complaint("the front end's IR", unoptimised);
    if (complaint.isPresent()) {
      answer.culprit(FRONT_END).artifact(Role.IR_AFTER, "The front end's IR", unoptimised);
      return Blame.found(
          answer.say(
              "The front end is at fault: the IR that it writes is broken: "
                  + complaint.get()
                  + "."),
          Optional.empty());
    }
    if (compiler == Compiler.RUSTC) {
      failing = failing.with(Stages.inOneUnit(failing.compilation()));
      if (!probes.fails("in one codegen unit", failing)) {
        return Blame.unsure(
            answer.say(
                "It fails after the front end, but not with -Ccodegen-units=1, and without that the"
                    + " passes have no stable numbers."));
      }
    }
    return afterFrontEnd(failing, unoptimised);
  }

  private Blame afterFrontEnd(Failing failing, Path unoptimised) {
    Compilation compilation = failing.compilation();
    Path optimised = probes.file("optimised.ll");
    Limited middle =
        probes.crashing(
            "optimiser",
            failing.with(Stages.optimiser(compilation)),
            Stages.ownLimit(compilation),
            optimised);
    var optimiser = new OptimiserSearch(probes, answer, failing, unoptimised);
    if (middle.isBad()) {
      return optimiser.ofCrash(middle.passes());
    }
    if (!Files.exists(optimised)) {
      return Blame.unsure(
          answer.say(
              "The stages cannot be told apart: asked for its IR, the compiler gives "
                  + middle.trial().judgement().reason()
                  + "."));
    }
    Optional<String> complaint = probes.complaint("the optimised IR", optimised);
    if (complaint.isPresent()) {
      return optimiser.ofBrokenIr(middle.passes(), complaint.get());
    }
    if (compilation.compiler() == Compiler.OPT) {
      return Blame.unsure(
          answer.say(
              "The passes write valid IR. The failure needs opt's own verifier, or the writing of"
                  + " bitcode."));
    }
    if (probes.opt == null) {
      return unverified(failing, middle.passes());
    }
    Toolchain llc = toolchains.sameLlvm(compilation.toolchain(), Compiler.LLC).orElse(null);
    Optional<Failing> alone = LlcLines.find(probes, llc, failing, optimised, middle.passes());
    answer.artifact(Role.LOG, "The optimised IR, which is valid", optimised);
    return new BackEndSearch(probes, answer)
        .run(alone.orElse(failing), alone.isPresent(), alone.isPresent() ? 0 : middle.passes());
  }

  /** With nothing to check the IR, the whole compiler is bisected, and no stage is blamed. */
  private Blame unverified(Failing failing, int optimiserPasses) {
    Limited all =
        probes.crashing("whole compiler", failing, Stages.ownLimit(failing.compilation()), null);
    Boundary boundary =
        probes.narrow(
            new Boundary(-1, all.passes()),
            List.of(),
            limit -> probes.crashing("whole compiler", failing, limit, null));
    Optional<Pass> pass =
        all.isBad() && boundary.isExact()
            ? Optional.ofNullable(
                    probes.crashing("whole compiler", failing, boundary.bad(), null).last())
                .or(() -> Blame.namedBy(failing.symptom()))
            : Optional.empty();
    pass.ifPresent(
        found -> {
          String stage =
              found.number() > 0 && found.number() <= optimiserPasses ? "optimiser" : "back end";
          answer
              .culprit(found.title())
              .say(
                  "The failure begins with " + found.readable() + ", a pass of the " + stage + ".");
        });
    int llvm = failing.compilation().toolchain().llvm();
    answer.say(
        "Install opt of LLVM "
            + llvm
            + " (the package llvm-"
            + llvm
            + ", or rustup's llvm-tools) to learn whether the optimiser breaks the IR.");
    return pass.isPresent() ? Blame.found(answer, Optional.empty()) : Blame.unsure(answer);
  }

  /** gcc has no limit on its passes, but it names the one that crashed. */
  private Blame ofGcc() {
    if (probes.fails("front end only", given.with(given.compilation().plus("-fsyntax-only")))) {
      return Blame.found(
          answer.culprit(FRONT_END).say("The front end is at fault: it fails with -fsyntax-only."),
          Optional.empty());
    }
    Optional<Pass> named = Blame.namedBy(given.symptom());
    answer.say(
        "It fails after the front end"
            + named.map(pass -> ", in the pass " + pass.name()).orElse("")
            + ". gcc's passes cannot be bisected.");
    return named.isPresent()
        ? Blame.found(answer.culprit(named.get().name()), Optional.empty())
        : Blame.unsure(answer);
  }

  private Failing ifStillFailing(String point, Failing failing, Compilation other) {
    boolean better =
        other.flags().size() < failing.compilation().flags().size()
            && probes.fails(point, failing.with(other));
    return better ? failing.with(other) : failing;
  }
}
