package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.passes.PassProbes.Limited;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.PassAtFault.Stage;
import dev.inquest.model.search.Remark;
import dev.inquest.platform.AtomicFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pass of the back end that fails.
 *
 * @param crashed the pass that the failure names
 */
record BackEndSearch(PassProbes probes, ResultBuilder answer, Optional<Pass> crashed) {
  private static final String BAD_MACHINE_CODE = "*** Bad machine code: ";

  /**
   * @param alone whether {@code failing} is a command on captured IR
   * @param earlier how many of its passes are the optimiser's, and so are not searched
   */
  PassResult run(Failing failing, boolean alone, int earlier) {
    Optional<Failing> line = Optional.of(failing).filter(_ -> alone);
    IntFunction<Limited> probe = limit -> probes.failing("back end", failing, limit, null);
    Limited all = probe.apply(Stages.ownLimit(failing.compilation()));
    if (!all.isBad()) {
      return PassResult.unsure(answer, Stage.BACK_END, Remark.Kind.NOT_UNDER_LIMIT);
    }
    int last = Math.max(all.passes(), earlier);
    Boundary boundary =
        probes.narrow(new Boundary(earlier - 1, last), List.of(earlier, last - 1), probe);
    if (!boundary.isExact()) {
      return PassResult.between(
          answer, PassAtFault.in(Stage.BACK_END, null), boundary, probe, line.orElse(null));
    }
    PassAtFault fault =
        fault(failing, boundary.bad() == earlier ? null : probe.apply(boundary.bad()).last());
    PassResult.on(answer, fault);
    if (fault.pass() != null) {
      capture(failing, fault.pass());
    }
    return PassResult.found(answer, line);
  }

  /** A pass that crashes on code which the machine verifier accepts is itself at fault. */
  private PassAtFault fault(Failing failing, @Nullable Pass needed) {
    Pass later = crashed.filter(pass -> !pass.name().matches("(?i).*verif.*")).orElse(null);
    if (needed == null) {
      return PassAtFault.in(Stage.BACK_END, later);
    } else if (later == null || later.name().equals(needed.name())) {
      return PassAtFault.in(Stage.BACK_END, needed);
    }
    String complaint = machineComplaint(failing, needed.number());
    return !complaint.isEmpty() && machineComplaint(failing, needed.number() - 1).isEmpty()
        ? new PassAtFault(Stage.BACK_END, needed, null, complaint)
        : new PassAtFault(Stage.BACK_END, later, needed, null);
  }

  private String machineComplaint(Failing failing, int limit) {
    Compilation verifying =
        Stages.limited(failing.compilation(), limit).plusLlvm("-verify-machineinstrs");
    return probes
        .prober
        .run()
        .learn(
            "the machine verifier at limit " + limit,
            String.class,
            running ->
                Objects.requireNonNullElse(
                    StringUtils.substringBetween(
                        probes.prober.execution(verifying).run(running).output(),
                        BAD_MACHINE_CODE,
                        " ***"),
                    ""));
  }

  void capture(Failing failing, Pass pass) {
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
            running -> {
              var dumps = new IrDumps(pass.number());
              Judgement judgement =
                  probes
                      .prober
                      .judge(failing.with(printing), execution -> execution.heardBy(dumps), running)
                      .judgement();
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
