package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.probing.Symptom;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The kinds of probe that a search over passes is made of. */
final class PassProbes {
  static final String BROKEN = "the IR is broken: ";

  /** A probe under a limit, and the last pass that it ran. */
  record Limited(ProbeResult trial, @Nullable Pass last) {
    boolean isBad() {
      return trial.verdict() == Verdict.BAD;
    }

    int passes() {
      return last == null ? 0 : last.number();
    }
  }

  final Prober prober;
  final @Nullable Toolchain opt;

  PassProbes(Prober prober, @Nullable Toolchain opt) {
    this.prober = prober;
    this.opt = opt;
  }

  Path file(String name) {
    return prober.file("ir", name);
  }

  boolean fails(String point, Failing failing) {
    return prober.probe(Space.PASSES, point, failing).verdict() == Verdict.BAD;
  }

  /** Runs a compilation that writes IR, and keeps that. */
  ProbeResult capture(String point, Failing emitting, Path file) {
    return prober.probe(
        Space.PASSES,
        point,
        prober.execution(emitting.compilation()).keeping(file),
        emitting.symptom());
  }

  /** Bad if the compilation fails in the wanted way under a limit. */
  Limited crashing(String stage, Failing failing, int limit, @Nullable Path keep) {
    return limited(
        stage,
        failing.compilation(),
        limit,
        (execution, attempt) ->
            failing
                .symptom()
                .judge((keep == null ? execution : execution.keeping(keep)).run(attempt)));
  }

  /** Bad if the IR that is written under a limit is broken as {@code complaint} says. */
  Limited breaking(Compilation emitting, int limit, String complaint) {
    return limited(
        "verified",
        emitting,
        limit,
        (execution, attempt) -> {
          try (Scratch scratch = prober.scratch()) {
            Path ir = scratch.folder().resolve("module.ll");
            Judgement compiled = new Symptom.None().judge(execution.keeping(ir).run(attempt));
            if (!Files.exists(ir)) {
              return compiled.verdict() == Verdict.GOOD
                  ? Judgement.of(Outcome.UNTESTABLE, "wrote no IR")
                  : compiled;
            }
            Judgement verified = verify(ir, attempt);
            boolean other =
                verified.verdict() == Verdict.BAD && !attempt.log().toString().contains(complaint);
            return other ? Judgement.of(Outcome.OTHER_FAILURE, verified.detail()) : verified;
          } catch (IOException e) {
            throw UserError.cannot("keep the IR of a probe", e);
          }
        });
  }

  /** The verifier's first complaint; empty if it has none, or there is no opt to ask. */
  Optional<String> complaint(String what, Path ir) {
    if (opt == null || !Files.exists(ir)) {
      return Optional.empty();
    }
    ProbeResult trial =
        prober.run().probe(Space.PASSES, "verify " + what, attempt -> verify(ir, attempt));
    return trial.verdict() == Verdict.BAD
        ? Optional.of(trial.judgement().detail().substring(BROKEN.length()))
        : Optional.empty();
  }

  Boundary narrow(Boundary start, List<Integer> first, IntFunction<Limited> probe) {
    // A third probe at once saves little, and each runs a whole compiler.
    int width = Math.min(prober.jobs(), 3);
    return start.narrow(first, width, limit -> probe.apply(limit).trial().verdict());
  }

  private Limited limited(
      String stage,
      Compilation compilation,
      int limit,
      BiFunction<Execution, RunningProbe, Judgement> work) {
    String point = (limit < 0 ? "no limit" : "limit " + limit) + ", " + stage;
    String key = "last pass at " + point;
    ProbeResult trial =
        prober
            .run()
            .probe(
                Space.PASSES,
                point,
                attempt -> {
                  var last = new AtomicReference<>("");
                  Execution execution =
                      prober
                          .execution(Stages.limited(compilation, limit))
                          .heardBy(
                              line -> {
                                if (line.startsWith("BISECT: running")) {
                                  last.set(line);
                                }
                                return false;
                              });
                  Judgement judgement = work.apply(execution, attempt);
                  Pass.ofLine(String.valueOf(last.get()))
                      .ifPresent(
                          pass -> {
                            attempt.note(
                                "The last pass that ran was ("
                                    + pass.number()
                                    + ") "
                                    + pass.title());
                            prober.run().remember(key, pass);
                          });
                  return judgement;
                });
    return new Limited(trial, prober.run().recall(key, Pass.class).orElse(null));
  }

  private Judgement verify(Path ir, RunningProbe attempt) {
    Toolchain verifier = Objects.requireNonNull(opt);
    Exit exit =
        prober
            .execution(Compilation.of(verifier, List.of("-passes=verify", "-disable-output"), ir))
            .run(attempt);
    if (exit.succeeded()) {
      return Judgement.of(Outcome.PASSED, "the IR is valid");
    }
    boolean refused = exit.output().contains("roken") || exit.output().contains(": error: ");
    return refused
        ? Judgement.of(Outcome.FAILED, BROKEN + firstComplaint(exit.output()))
        : new Symptom.None().judge(exit);
  }

  private static String firstComplaint(String output) {
    String line = output.lines().findFirst().orElse("");
    return line.contains(": error: ")
        ? line.replaceFirst("^.*?: error: ", "").replaceFirst("'.*", "").strip()
        : line;
  }
}
