package dev.inquest.bisect.compiler;

import dev.inquest.bisect.Oracle;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.RunningProbe;
import dev.inquest.bisect.compiler.Differences.Difference;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.Scratch;
import dev.inquest.command.Family;
import dev.inquest.command.Option;
import dev.inquest.command.Options;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Comparison;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Finds the options of cmake or of a configure script that make a build fail. */
public final class BuildOptionSearch {
  public static final String KIND = "build-options";

  private static final Duration USUAL_LIMIT = Duration.ofHours(6);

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
    Integer seconds = plan.probeSeconds();
    prober = new Prober(run, 1, seconds == null ? USUAL_LIMIT : Duration.ofSeconds(seconds));
    cmake = Family.of(plan.fails()) == Family.CMAKE;
  }

  public static boolean takes(Invocation command) {
    return Family.of(command) == Family.CMAKE || Family.of(command) == Family.CONFIGURE;
  }

  public SearchResult search() {
    try {
      return between(new Answer(run, Space.FLAGS));
    } catch (CancellationException _) {
      return new Answer(run, Space.FLAGS).say("Stopped.").end(Outcome.STOPPED);
    }
  }

  private SearchResult between(Answer answer) {
    var differences =
        new Differences(
            plan.works() == null ? List.of() : settings(plan.works()), settings(plan.fails()));
    ProbeResult bad =
        probe("the command that fails", differences.applying(differences.all), this::firstVerdict);
    if (bad.verdict() != Verdict.BAD) {
      return answer
          .say("The command does not give the failure: " + bad.judgement().reason() + ".")
          .end(Outcome.NOT_REPRODUCED);
    }
    Failure wanted = bad.judgement().failure();
    Oracle judge =
        wanted == null
            ? new Oracle.SameError(bad.judgement().detail())
            : new Oracle.SameFailure(wanted, Comparison.Shared.INPUT);
    String none = plan.works() == null ? "no options" : "the command that works";
    List<Difference> needed =
        Subsets.smallest(
            differences.all,
            _ -> true,
            chosen ->
                probe(Differences.describe(chosen, none), differences.applying(chosen), judge)
                        .verdict()
                    == Verdict.BAD);
    if (needed.isEmpty()) {
      return answer
          .say("It also fails with " + none + ", so the options are not the cause.")
          .end(Outcome.AMBIGUOUS);
    }
    List<Option> smallest = differences.applying(needed);
    if (probe("the answer, once more", smallest, judge).verdict() != Verdict.BAD) {
      return answer
          .say("It fails only sometimes, so a search could blame the wrong options.")
          .end(Outcome.NOT_REPRODUCED);
    }
    return answer
        .say(
            FlagSearch.summary(
                needed, differences.all.size(), plan.works() == null ? "option" : "difference"))
        .needed(Differences.arguments(needed))
        .command(Invocation.of(words(smallest)))
        .end(Outcome.FOUND);
  }

  private Judgement firstVerdict(Exit exit) {
    Judgement named =
        (plan.crash() == null
                ? new Oracle.AnyFailure()
                : new Oracle.SameFailure(plan.crash(), Comparison.Shared.INPUT))
            .judge(exit);
    return plan.crash() != null || named.verdict() == Verdict.BAD
        ? named
        : new Oracle.ExitStatus().judge(exit);
  }

  /** Each probe configures a new folder, so nothing cached can carry over. */
  private ProbeResult probe(String point, List<Option> options, Oracle judge) {
    return run.probe(
        Space.FLAGS,
        point,
        attempt -> {
          try (Scratch scratch = prober.scratch()) {
            var words = new ArrayList<>(words(options));
            if (cmake) {
              words.addAll(List.of("-B", scratch.folder().toString()));
            }
            Exit exit =
                launch(
                    attempt,
                    "configuring",
                    words,
                    cmake ? Path.of(plan.folder()) : scratch.folder());
            if (exit.succeeded() && plan.then() != null) {
              exit =
                  launch(
                      attempt,
                      "building",
                      Processes.shell(Host.CURRENT, plan.then()),
                      scratch.folder());
            }
            return judge.judge(exit);
          } catch (IOException e) {
            throw UserError.cannot("make a build folder in " + run.folder(), e);
          }
        });
  }

  private Exit launch(RunningProbe attempt, String step, List<String> words, Path folder) {
    attempt.report(step, -1);
    Launch launch = Processes.command(words).in(folder).timeLimit(prober.timeLimit());
    plan.fails().environment().forEach(launch::with);
    return attempt.run(launch);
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
