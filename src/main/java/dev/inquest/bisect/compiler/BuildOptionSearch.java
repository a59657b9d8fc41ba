package dev.inquest.bisect.compiler;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Probe;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.Transcript;
import dev.inquest.bisect.compiler.Differences.Difference;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.NeededFlags;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Comparison;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Finds the options of cmake or of a configure script that make a build fail. */
public final class BuildOptionSearch {
  public static final String KIND = "build-options";
  private static final int DEFAULT_SECONDS = 6 * 60 * 60;

  /**
   * These commands run a project's own scripts, so they must be the user's own.
   *
   * @param works null to start from no options
   * @param folder where the commands' relative paths start
   * @param then a shell line that builds and tests, in the configured folder
   */
  public record Plan(
      Invocation fails,
      @Nullable Invocation works,
      String folder,
      @Nullable String then,
      @Nullable Failure crash,
      @Nullable Integer probeSeconds) {}

  private final Run run;
  private final Plan plan;
  private final Prober prober;
  private final boolean cmake;

  public BuildOptionSearch(Run run) {
    this.run = run;
    plan = run.plan(Plan.class);
    prober = Prober.of(run, 1, Objects.requireNonNullElse(plan.probeSeconds(), DEFAULT_SECONDS));
    cmake = Family.of(plan.fails()) == Family.CMAKE;
  }

  public static boolean takes(Invocation command) {
    return Family.of(command) == Family.CMAKE || Family.of(command) == Family.CONFIGURE;
  }

  public SearchResult search() {
    try {
      return between(new ResultBuilder(run, Space.FLAGS));
    } catch (CancellationException _) {
      return new ResultBuilder(run, Space.FLAGS).end(Outcome.STOPPED);
    }
  }

  private SearchResult between(ResultBuilder answer) {
    var differences =
        new Differences(
            plan.works() == null ? List.of() : settings(plan.works()), settings(plan.fails()));
    Oracle first =
        plan.crash() == null
            ? new Oracle.ExitStatus()
            : new Oracle.SameFailure(plan.crash(), Comparison.Shared.INPUT);
    ProbeResult bad = probe("the command that fails", differences.applying(differences.all), first);
    if (!bad.isBad()) {
      return answer
          .add(new Tried(plan.fails().programName(), bad.withoutFailure().judgement()))
          .end(Outcome.NOT_REPRODUCED);
    }
    Failure wanted = bad.judgement().failure();
    Oracle same =
        wanted == null
            ? new Oracle.SameError(bad.judgement().detail())
            : new Oracle.SameFailure(wanted, Comparison.Shared.INPUT);
    String none = plan.works() == null ? "no options" : "the command that works";
    List<Difference> needed =
        Subsets.smallest(
            differences.all,
            _ -> true,
            chosen ->
                probe(Differences.describe(chosen, none), differences.applying(chosen), same)
                    .isBad());
    if (needed.isEmpty()) {
      return answer.remark(Remark.Kind.FAILS_WITH_OTHER_FLAGS).end(Outcome.AMBIGUOUS);
    }
    List<Option> smallest = differences.applying(needed);
    if (!probe("the answer, once more", smallest, same).isBad()) {
      return answer.remark(Remark.Kind.ANSWER_NOT_REPEATED).end(Outcome.NOT_REPRODUCED);
    }
    var kind = plan.works() == null ? NeededFlags.Kind.OPTION : NeededFlags.Kind.DIFFERENCE;
    return answer
        .add(new NeededFlags(kind, Differences.texts(needed), differences.all.size(), List.of()))
        .needed(Differences.arguments(needed))
        .command(Invocation.of(words(smallest)))
        .end(Outcome.FOUND);
  }

  /** Each probe configures a new folder, so nothing cached can carry over. */
  private ProbeResult probe(String point, List<Option> options, Oracle oracle) {
    return run.probe(
        Space.FLAGS,
        point,
        running -> {
          try (Scratch scratch = prober.scratch()) {
            var step =
                new Probe.Step(
                    "configuring", _ -> configureAndBuild(options, scratch.folder(), running));
            return new Probe(List.of(step), oracle, 1).run(running);
          } catch (IOException e) {
            throw UserError.cannot("make a build folder in " + run.folder(), e);
          }
        });
  }

  /** One step, since the failure may be in either. */
  private Exit configureAndBuild(List<Option> options, Path build, RunningProbe running) {
    var words = new ArrayList<>(words(options));
    if (cmake) {
      words.addAll(List.of("-B", build.toString()));
    }
    Exit exit = launch(words, cmake ? Path.of(plan.folder()) : build, running);
    if (!exit.succeeded() || plan.then() == null) {
      return exit;
    }
    running.report("building", -1);
    return launch(Processes.shell(Host.CURRENT, plan.then()), build, running);
  }

  private Exit launch(List<String> words, Path folder, RunningProbe running) {
    var transcript = new Transcript(_ -> true);
    Launch launch =
        Processes.command(words).in(folder).timeLimit(prober.timeLimit()).onOutput(transcript);
    plan.fails().environment().forEach(launch::with);
    return transcript.of(running.run(launch));
  }

  private List<String> words(List<Option> options) {
    String program = plan.fails().program();
    var words =
        new ArrayList<>(
            List.of(
                cmake ? program : Path.of(plan.folder()).resolve(program).normalize().toString()));
    Options.parse(plan.fails()).stream()
        .filter(this::isSource)
        .forEach(option -> words.addAll(option.words()));
    options.forEach(option -> words.addAll(option.words()));
    return words;
  }

  private List<Option> settings(Invocation command) {
    return Options.parse(command).stream()
        .filter(option -> !isSource(option) && !(cmake && option.name().equals("-B")))
        .toList();
  }

  private boolean isSource(Option option) {
    return cmake && option.role() == Option.Role.INPUT;
  }
}
