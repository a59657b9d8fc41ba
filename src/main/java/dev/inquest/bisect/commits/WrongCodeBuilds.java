package dev.inquest.bisect.commits;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.ExpectedBehaviour;
import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.Program;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Staging;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.wrongcode.BuildCommands;
import dev.inquest.history.FileTrees;
import dev.inquest.model.Invocation;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.search.Behaviour;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.report.tracker.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** For wrong code: the plan's test is a compiler's command, and what it compiles is run. */
public final class WrongCodeBuilds implements CommitBuilds {
  private static final String CHOICES = "program";
  private static final String EXPECTED = "expected";
  private static final String SEEN = "wrong output";

  private static final double REFERENCE_LIMIT = 60;

  /**
   * How wrong code is told from right. Without any of these, right is what the bad end builds
   * without optimisation.
   *
   * @param reference a compiler, or a whole command, that builds the program rightly; may be empty
   */
  public record Choices(Program program, List<String> reference, @Nullable String expectedOutput) {
    public void giveTo(CommitRun run) {
      run.run.remember(CHOICES, this);
    }
  }

  private record Expected(Behaviour behaviour, double secondsAllowed) {}

  /** Nothing says what the program should do. */
  static final class NoReference extends UserError {
    final transient Remark why;

    NoReference(Remark why) {
      super("There is no reference to compare the program with");
      this.why = why;
    }
  }

  private final CommitRun run;
  private final CommitBuilds checkouts;
  private final Choices choices;

  private WrongCodeBuilds(CommitRun run, CommitBuilds checkouts) {
    this.run = run;
    this.checkouts = checkouts;
    choices = run.run.recall(CHOICES, Choices.class).orElseThrow();
  }

  static CommitBuilds ifAsked(CommitRun run, CommitBuilds checkouts) {
    return run.plan.verdicts().rule() == Rule.WRONG_CODE
        ? new WrongCodeBuilds(run, checkouts)
        : checkouts;
  }

  static Optional<WrongOutput> seen(CommitRun run) {
    return run.run.recall(SEEN, WrongOutput.class);
  }

  @Override
  public Judgement withCommit(
      RunningProbe running, String hash, boolean clean, Function<Site, Judgement> work) {
    Path scratch = run.run.folder().resolve("program-" + running.number());
    try {
      Files.createDirectories(scratch);
      return checkouts.withCommit(
          running, hash, clean, site -> work.apply(around(site, hash, scratch, running)));
    } catch (IOException e) {
      throw UserError.cannot("write in " + scratch, e);
    } finally {
      FileTrees.delete(scratch);
    }
  }

  private Site around(Site site, String hash, Path scratch, RunningProbe running) {
    Compilation line = toProgram(run.plan.recipe().test());
    var steps = new ArrayList<>(site.preparation());
    steps.add(
        new Probe.Step(
            "compiling",
            _ -> {
              if (run.run.recall(EXPECTED, Expected.class).isEmpty()) {
                run.run.remember(EXPECTED, learn(line, site, scratch, running));
              }
              return compile(line, site, scratch);
            }));
    var test =
        new Probe.Step(
            "running the program",
            _ -> {
              Exit exit = execute(line, site, scratch, expected().secondsAllowed, running);
              Behaviour actual = ExpectedBehaviour.of(exit).with(commands(line));
              if (hash.equals(run.plan.range().bad()) && !actual.isLike(expected().behaviour)) {
                run.run.remember(SEEN, WrongOutput.of(expected().behaviour, actual));
              }
              return exit;
            });
    Oracle oracle = exit -> new ExpectedBehaviour(expected().behaviour).judge(exit);
    return new Site(site.folder(), steps, test, oracle, site.runner(), Optional::empty);
  }

  private Expected expected() {
    return run.run.recall(EXPECTED, Expected.class).orElseThrow();
  }

  private Expected learn(Compilation line, Site site, Path scratch, RunningProbe running) {
    double limit = Objects.requireNonNullElse(run.plan.recipe().testSeconds(), REFERENCE_LIMIT);
    if (choices.expectedOutput != null || choices.program.test() != null) {
      String output = Objects.requireNonNullElse(choices.expectedOutput, "");
      return new Expected(new Behaviour(List.of(), output, 0, null), limit);
    }
    var words = new ArrayList<>(choices.reference);
    if (words.isEmpty() && !BuildCommands.isOptimised(line)) {
      throw new NoReference(Remark.of(Remark.Kind.NO_REFERENCE));
    } else if (words.size() == 1) {
      words.addAll(run.plan.recipe().test().stream().skip(1).toList());
    }
    Compilation reference = words.isEmpty() ? BuildCommands.unoptimised(line) : toProgram(words);
    Exit built = compile(reference, site, scratch);
    if (!built.succeeded()) {
      throw new NoReference(Remark.of(Remark.Kind.DOES_NOT_BUILD, Exits.firstError(built)));
    }
    Exit first = execute(reference, site, scratch, limit, running);
    if (first.timedOut()) {
      throw new NoReference(Remark.of(Remark.Kind.DOES_NOT_END, Math.round(limit)));
    }
    Behaviour right = ExpectedBehaviour.of(first);
    for (int i = 1; i < Program.REFERENCE_RUNS; i++) {
      if (!ExpectedBehaviour.of(execute(reference, site, scratch, limit, running)).isLike(right)) {
        throw new NoReference(Remark.of(Remark.Kind.NOT_REPEATABLE));
      }
    }
    return new Expected(right.with(commands(reference)), Program.secondsAllowed(first.seconds()));
  }

  /** The user typed these, so no option is held back. An unknown compiler is treated as gcc. */
  private static Compilation toProgram(List<String> words) {
    Compiler kind = Compiler.named(words.getFirst()).orElse(Compiler.GCC);
    List<String> arguments = words.subList(1, words.size());
    return BuildCommands.toProgram(
        new Compilation(
            Toolchain.built(kind, words.getFirst()),
            arguments,
            List.of(),
            List.of(),
            Map.of(),
            Staging.NONE));
  }

  private static Exit compile(Compilation line, Site site, Path scratch) {
    var words = new ArrayList<>(List.of(line.toolchain().program()));
    words.addAll(line.flags());
    words.set(words.lastIndexOf(Program.FILE), scratch.resolve(Program.FILE).toString());
    return site.runner().apply(words);
  }

  private Exit execute(
      Compilation line, Site site, Path scratch, double seconds, RunningProbe running) {
    String name = line.toolchain().program();
    Path compiler = Processes.find(site.folder(), name).orElse(site.folder().resolve(name));
    Duration limit = Duration.ofMillis(Math.round(seconds * 1000));
    return choices.program.run(scratch, new Program.Toolbox(compiler, _ -> {}), limit, running);
  }

  private List<Invocation> commands(Compilation line) {
    return List.of(
        Invocation.of(line.toolchain().program(), line.flags()), choices.program.command());
  }
}
