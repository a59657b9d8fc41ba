package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.AtomicFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Finds the pass that a failure in the back end needs. */
final class BackEndSearch {
  private static final String STAGE = "back end";

  private final PassProbes probes;
  private final Answer answer;

  BackEndSearch(PassProbes probes, Answer answer) {
    this.probes = probes;
    this.answer = answer;
  }

  /**
   * @param alone whether {@code failing} is a line on captured IR
   * @param earlier how many of its passes are the optimiser's, and so are not searched
   */
  Blame run(Failing failing, boolean alone, int earlier) {
    Optional<Failing> line = Optional.of(failing).filter(_ -> alone);
    IntFunction<Limited> probe = limit -> probes.crashing(STAGE, failing, limit, null);
    Limited all = probe.apply(Stages.ownLimit(failing.compilation()));
    if (!all.isBad()) {
      return Blame.unsure(
          answer.say(
              "The back end is at fault, but with -opt-bisect-limit it does not fail in the same"
                  + " way."));
    }
    int last = Math.max(all.passes(), earlier);
    Boundary boundary =
        probes.narrow(new Boundary(earlier - 1, last), List.of(earlier, last - 1), probe);
    if (!boundary.isExact()) {
      return Blame.between(
          answer.say("The back end is at fault."), boundary, probe, line.orElse(null));
    }
    Optional<Pass> crashed = Blame.namedBy(failing.symptom());
    Optional<Pass> needed =
        boundary.bad() == earlier
            ? Optional.empty()
            : Optional.ofNullable(probe.apply(boundary.bad()).last());
    if (needed.isPresent()) {
      Pass pass = needed.get();
      answer.say(
          "The back end is at fault: the failure begins with "
              + pass.readable()
              + " (pass "
              + pass.number()
              + ").");
      crashed
          .filter(other -> !other.name().equals(pass.name()))
          .ifPresent(other -> answer.say("The crash itself comes later, in " + other.name() + "."));
    } else {
      answer.say(
          "The back end is at fault, even with every optional pass skipped"
              + crashed.map(pass -> ": it fails in " + pass.readable()).orElse("")
              + ".");
    }
    Optional<Pass> guilty = needed.or(() -> crashed);
    answer.culprit(guilty.map(Pass::title).orElse("a required pass of the back end"));
    guilty.ifPresent(pass -> capture(failing, pass));
    return Blame.found(answer, line);
  }

  private void capture(Failing failing, Pass pass) {
    if (pass.function().isEmpty() || pass.function().get().matches(".*[\\s,].*")) {
      return;
    }
    int limit = pass.number() > 0 ? pass.number() : Stages.ownLimit(failing.compilation());
    Compilation printing =
        Stages.limited(failing.compilation(), limit)
            .plusLlvm("-print-before-all")
            .plusLlvm("-print-after-all")
            .plusLlvm("-filter-print-funcs=" + pass.function().get());
    probes
        .prober
        .run()
        .probe(
            Space.PASSES,
            "print the code around " + pass.name(),
            attempt -> {
              var dumps = new Dumps(pass.number());
              var judgement =
                  failing
                      .symptom()
                      .judge(probes.prober.execution(printing).heardBy(dumps).run(attempt));
              write("before", dumps.before());
              write("after", dumps.after());
              return judgement;
            });
    for (String extension : List.of(".ll", ".mir")) {
      answer.artifact(Role.IR_BEFORE, "Before " + pass.name(), probes.file("before" + extension));
      answer.artifact(Role.IR_AFTER, "After " + pass.name(), probes.file("after" + extension));
    }
  }

  private void write(String name, String code) {
    Path file = probes.file(name + (code.startsWith("# Machine code") ? ".mir" : ".ll"));
    if (!code.isBlank()) {
      AtomicFiles.save(file, code);
    }
  }
}
