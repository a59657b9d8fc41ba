package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.Boundary;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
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
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of probe that a search over passes is made of. */
final class PassProbes {
  private static final Pattern RUNNING =
      Pattern.compile("BISECT: running pass \\((\\d{1,9})\\) (.+?)(?: on (.*))?");
  private static final Pattern STARTED =
      Pattern.compile("\\s*Running pass: (.+?) on (.*?)(?: \\(\\d+ \\w+\\))?");
  private static final Pattern PASS_MANAGER =
      Pattern.compile(
          "\\s*(?:(?:Running|Skipping|Invalidating|Clearing) (?:pass|analysis|all)|Starting"
              + " |Finished ).*");

  /** A probe under a limit, and the last pass that it ran. */
  record Limited(ProbeResult result, @Nullable Pass last) {
    boolean isBad() {
      return result.isBad();
    }

    int passes() {
      return last == null ? 0 : last.number();
    }
  }

  private record Started(@Nullable Pass pass) {}

  final Prober prober;
  final @Nullable Toolchain opt;
  private final Compilation given;

  PassProbes(Prober prober, Toolchains toolchains, Compilation given) {
    this.prober = prober;
    this.given = given;
    opt =
        given.toolchain().llvm() == 0
            ? null
            : toolchains.sameLlvm(given.toolchain(), Compiler.OPT).orElse(null);
  }

  Path file(String name) {
    return prober.file("ir", name);
  }

  ProbeResult probe(String point, Failing failing) {
    return prober.probe(Space.PASSES, point, failing);
  }

  boolean fails(String point, Failing failing) {
    return probe(point, failing).isBad();
  }

  boolean passes(String point, Failing failing) {
    return probe(point, failing).isGood();
  }

  /** Probes a link under a limit on LTO's passes. */
  IntFunction<Limited> underLinkLimit(Failing failing) {
    // The modules of ThinLTO share one count of passes, in the order in which threads run them.
    Compilation serial = Stages.withLtoOption(failing.compilation(), "jobs=1");
    return limit ->
        listing(
            "link",
            failing.with(Stages.withLtoOption(serial, "-opt-bisect-limit=" + limit)),
            limit,
            null);
  }

  /** Runs a compilation that writes IR, and keeps that. */
  ProbeResult capture(String point, Failing emitting, Path file) {
    return prober.probe(Space.PASSES, point, emitting, execution -> execution.keeping(file));
  }

  /** The IR once {@code limit} optional passes have run. */
  Path irAfter(Compilation emitting, int limit, String name) {
    Path file = file(name);
    capture(
        "write the IR after " + limit + " passes to " + name,
        Failing.not(Stages.limited(emitting, limit)),
        file);
    return file;
  }

  /** Bad if the compilation fails in the wanted way under a limit. */
  Limited failing(String stage, Failing failing, int limit, @Nullable Path keep) {
    return listing(stage, failing.with(Stages.limited(failing.compilation(), limit)), limit, keep);
  }

  /** The same, for a compilation that has its limit already. */
  private Limited listing(String stage, Failing limited, int limit, @Nullable Path keep) {
    return limited(
        stage,
        limit,
        (lines, running) ->
            prober
                .judge(limited, execution -> execution.heardBy(lines).keeping(keep), running)
                .judgement());
  }

  /** Bad if the IR that is written under a limit is broken as {@code complaint} says. */
  Limited breaking(Compilation emitting, int limit, String complaint) {
    return limited(
        "verified",
        limit,
        (lines, running) -> {
          try (Scratch scratch = prober.scratch()) {
            Path ir = scratch.folder().resolve("module.ll");
            Judgement compiled =
                prober
                    .judge(
                        Failing.not(Stages.limited(emitting, limit)),
                        execution -> execution.heardBy(lines).keeping(ir),
                        running)
                    .judgement();
            if (!Files.exists(ir)) {
              return compiled.verdict() == Verdict.GOOD
                  ? Judgement.of(Outcome.UNTESTABLE, "wrote no IR")
                  : compiled;
            }
            Judgement verified = verify(ir, running);
            boolean other =
                verified.verdict() == Verdict.BAD && !running.log().toString().contains(complaint);
            return other ? verified.as(Outcome.OTHER_FAILURE) : verified;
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
    return Optional.of(
            prober.run().probe(Space.PASSES, "verify " + what, running -> verify(ir, running)))
        .filter(ProbeResult::isBad)
        .map(probe -> probe.judgement().detail());
  }

  /**
   * The last pass that the optimiser starts before it fails, from the pass manager's debug output:
   * -opt-bisect-limit does not list required passes.
   */
  Optional<Pass> lastStarted(Compilation failing) {
    Started started =
        prober
            .run()
            .learn(
                "the last pass that starts",
                Started.class,
                running -> {
                  var last = new AtomicReference<>("");
                  prober
                      .execution(Stages.listingAllPasses(failing))
                      .heardBy(
                          line -> {
                            if (line.contains("Running pass: ")) {
                              last.set(line);
                            }
                            return PASS_MANAGER.matcher(line).matches();
                          })
                      .run(running);
                  Matcher line = STARTED.matcher(String.valueOf(last.get()));
                  return new Started(
                      line.matches() ? new Pass(0, line.group(1), line.group(2)) : null);
                });
    return Optional.ofNullable(started.pass());
  }

  Boundary narrow(Boundary start, List<Integer> first, IntFunction<Limited> probe) {
    // A third probe at once saves little, and each runs a whole compiler.
    return start.narrow(
        first, Math.min(prober.jobs(), 3), limit -> probe.apply(limit).result().verdict());
  }

  private Limited limited(
      String stage, int limit, BiFunction<Predicate<String>, RunningProbe, Judgement> work) {
    String point = (limit < 0 ? "no limit" : "limit " + limit) + ", " + stage;
    String key = "last pass at " + point;
    ProbeResult result =
        prober
            .run()
            .probe(
                Space.PASSES,
                point,
                running -> {
                  var last = new AtomicReference<>("");
                  Judgement judgement =
                      work.apply(
                          line -> {
                            if (line.startsWith("BISECT: running")) {
                              last.set(line);
                            }
                            return false;
                          },
                          running);
                  Matcher line = RUNNING.matcher(String.valueOf(last.get()));
                  if (line.matches()) {
                    var pass =
                        new Pass(
                            Integer.parseInt(line.group(1)),
                            line.group(2),
                            Objects.requireNonNullElse(line.group(3), "")
                                .replace("loop %<unnamed loop>", "a loop"));
                    running.note(
                        "The last pass that ran was (" + pass.number() + ") " + pass.title());
                    prober.run().remember(key, pass);
                  }
                  return judgement;
                });
    return new Limited(result, prober.run().recall(key, Pass.class).orElse(null));
  }

  private Judgement verify(Path ir, RunningProbe running) {
    Compilation verifying =
        given.byTool(Objects.requireNonNull(opt), List.of("-passes=verify", "-disable-output"), ir);
    Execution.Result result = prober.judge(Failing.not(verifying), running);
    String output = result.exit().output();
    boolean refused =
        !result.exit().succeeded()
            && Stream.of("Broken", "broken", ": error: ").anyMatch(output::contains);
    return refused ? Judgement.of(Outcome.FAILED, firstComplaint(output)) : result.judgement();
  }

  private static String firstComplaint(String output) {
    String line = output.lines().findFirst().orElse("");
    return line.contains(": error: ")
        ? line.replaceFirst("^.*?: error: ", "").replaceFirst("'.*", "").strip()
        : line;
  }
}
