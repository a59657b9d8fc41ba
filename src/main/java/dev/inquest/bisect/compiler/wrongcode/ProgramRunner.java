package dev.inquest.bisect.compiler.wrongcode;

import dev.inquest.bisect.ExpectedBehaviour;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.Program;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Execution;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ShortCommand;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Judgement;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Processes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Builds a compilation's program in a probe's folder, and runs it there. */
public record ProgramRunner(Prober prober, Toolchains toolchains, Program program, Duration limit) {
  /**
   * @param runs none if it did not build
   * @param errors what the last run wrote to standard error
   */
  record Observed(Execution.Result built, List<Exit> runs, String errors) {
    Behaviour behaviour() {
      return ExpectedBehaviour.of(runs.getLast());
    }

    /** Whether it built, and each run did as {@code expected} says. */
    boolean isLike(Behaviour expected) {
      return !runs.isEmpty() && runs.stream().map(ExpectedBehaviour::of).allMatch(expected::isLike);
    }
  }

  Observed observe(
      Execution execution, Compilation given, Oracle oracle, int times, RunningProbe running) {
    Compilation line = BuildCommands.toProgram(given);
    var runs = new ArrayList<Exit>();
    var errors = new AtomicReference<>("");
    var tools = new Program.Toolbox(Path.of(line.toolchain().program()), errors::set);
    Execution.Result built =
        execution.judge(
            line,
            scratch -> {
              var steps = new ArrayList<Probe.Step>();
              BuildCommands.finishing(line, toolchains)
                  .ifPresent(
                      link ->
                          steps.add(
                              new Probe.Step(
                                  "linking",
                                  _ ->
                                      running.run(
                                          scratch
                                              .confine(
                                                  Processes.command(link.invocation().words()),
                                                  link,
                                                  false)
                                              .timeLimit(prober.timeLimit())))));
              steps.add(
                  new Probe.Step(
                      "running the program",
                      _ -> {
                        runs.add(program.run(scratch.folder(), tools, limit, running));
                        return runs.getLast();
                      }));
              return steps;
            },
            oracle,
            times,
            running);
    return new Observed(built, runs, String.valueOf(errors.get()));
  }

  /** Runs it so many times, whatever it does, unless it does not end. */
  Observed observe(Compilation line, int times, RunningProbe running) {
    return observe(
        prober.execution(line),
        line,
        exit ->
            Judgement.of(exit.timedOut() ? Judgement.Outcome.TIMED_OUT : Judgement.Outcome.PASSED),
        times,
        running);
  }

  /** Those that build and run the program, as one would type them. */
  public List<Invocation> commands(Compilation given) {
    Compilation line = BuildCommands.toProgram(given);
    Stream<Compilation> builds =
        Stream.concat(Stream.of(line), BuildCommands.finishing(line, toolchains).stream());
    return Stream.concat(builds.map(ShortCommand::of), Stream.of(program.command())).toList();
  }

  ProgramRunner withLimit(Duration other) {
    return new ProgramRunner(prober, toolchains, program, other);
  }
}
