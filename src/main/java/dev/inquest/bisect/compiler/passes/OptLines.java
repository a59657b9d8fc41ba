package dev.inquest.bisect.compiler.passes;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Adaptation;
import dev.inquest.bisect.compiler.probing.Failing;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for an {@code opt} line that fails by running the guilty pass alone. */
final class OptLines {
  private static final Pattern PIPELINE_ITEM = Pattern.compile("[\\w-]++<[^>]*+>(?!\\()");

  private final PassProbes probes;
  private final Toolchain opt;
  private final Failing original;
  private final @Nullable String complaint;

  /** With a {@code complaint}, a line may fail with that message of the verifier's. */
  OptLines(PassProbes probes, Toolchain opt, Failing original, @Nullable String complaint) {
    this.probes = probes;
    this.opt = opt;
    this.original = original;
    this.complaint = complaint;
  }

  /** The pass by its plain name, then with the parameters that the usual pipeline gives it. */
  Optional<Failing> ofPass(String passClass, Path before) {
    List<String> names = PassNames.likeliest(passClass, ask("--print-passes"));
    var pipelines = new ArrayList<>(names.stream().limit(1).toList());
    Optional<Failing> plain = firstFailing(pipelines, before);
    if (plain.isPresent()) {
      return plain;
    }
    List<String> usual =
        PIPELINE_ITEM
            .matcher(ask("-passes=" + usualPipeline(), "-print-pipeline-passes", "-disable-output"))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    for (String name : names) {
      pipelines.add(name);
      usual.stream().filter(item -> item.startsWith(name + "<")).forEach(pipelines::add);
    }
    return firstFailing(pipelines, before);
  }

  /** For a pass that fails only with what earlier passes left in their analyses. */
  Optional<Failing> ofWholePipeline(Path unoptimised) {
    return firstFailing(List.of(usualPipeline()), unoptimised);
  }

  private String usualPipeline() {
    return "default<O" + Stages.level(original.compilation()) + ">";
  }

  private Optional<Failing> firstFailing(List<String> pipelines, Path input) {
    List<String> options = Stages.llvmOptions(original.compilation());
    for (String pipeline : pipelines) {
      for (List<String> extra : Stream.of(List.<String>of(), options).distinct().toList()) {
        var flags = new ArrayList<>(List.of("-passes=" + pipeline));
        flags.addAll(extra);
        flags.add("-disable-output");
        Optional<Failing> failing =
            tryLine(
                probes,
                original.acrossBuilds().with(original.compilation().byTool(opt, flags, input)),
                complaint);
        if (failing.isPresent()) {
          return failing;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Runs the command without the options that its program lacks; empty unless it shows the failure.
   */
  static Optional<Failing> tryLine(PassProbes probes, Failing line, @Nullable String complaint) {
    Compilation compilation = line.compilation();
    String point =
        compilation.compiler().program()
            + " "
            + String.join(" ", compilation.invocation().arguments());
    var run = probes.prober.run();
    ProbeResult probe =
        run.probe(
            Space.PASSES,
            point,
            running -> {
              Adaptation found =
                  Adaptation.of(probes.prober, line, execution -> execution, running);
              run.remember(point, found.compilation());
              Judgement judgement = found.result().judgement();
              boolean linked =
                  complaint != null
                      && judgement.failure() != null
                      && found.result().exit().output().contains(complaint);
              return linked ? judgement.as(Outcome.FAILED) : judgement;
            });
    return probe.verdict() == Verdict.BAD
        ? run.recall(point, Compilation.class)
            .map(accepted -> line.with(accepted).lookingFor(probe.judgement()))
        : Optional.empty();
  }

  private String ask(String... arguments) {
    var words = Stream.concat(Stream.of(opt.program()), Stream.of(arguments)).toList();
    return Processes.command(words)
        .in(probes.prober.run().folder())
        .timeLimit(probes.prober.timeLimit())
        .run(probes.prober.run())
        .output();
  }
}
