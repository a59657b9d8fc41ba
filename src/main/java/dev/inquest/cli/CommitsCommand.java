package dev.inquest.cli;

import dev.inquest.command.Syntax;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Recipe;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.platform.UserError;
import dev.inquest.report.SearchJson;
import dev.inquest.triage.Headline;
import dev.inquest.workbench.BisectionRequest;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.PresetChoice;
import dev.inquest.workbench.ProgramRequest;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest bisect commits}. */
@Command(
    name = "commits",
    sortOptions = false,
    abbreviateSynopsis = true,
    showEndOfOptionsDelimiterInUsageHelp = true,
    description = "Find the commit that introduced or fixed a failure. Builds in its own clones.")
final class CommitsCommand extends Subcommand {
  @Option(
      names = "--repo",
      paramLabel = "DIR",
      description = "The repository. Default: the current folder.")
  String repository = ".";

  @Option(
      names = "--good",
      paramLabel = "REV",
      description = "A revision or date without the failure. Default: search backwards for one.")
  @Nullable String good;

  @Option(
      names = "--bad",
      paramLabel = "REV",
      description = "A revision with the failure. Default: HEAD.")
  String bad = "HEAD";

  @Mixin CrashOptions crash = new CrashOptions();

  @Option(
      names = "--build",
      paramLabel = "CMD",
      description = "A shell command that builds a checkout.")
  @Nullable String build;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "A ready-made build command: llvm, rustc, cargo, cmake or make.")
  @Nullable Preset preset;

  @Option(
      names = "--verdict",
      paramLabel = "RULE",
      description =
          "How to judge a commit: signature (the same failure; the default for a crash),"
              + " exit-code (as git bisect run) or manual.")
  @Nullable String verdict;

  @Option(
      names = "--errors-pass",
      description =
          "When judging by signature, count an ordinary error as good instead of skipping"
              + " the commit.")
  boolean errorsPass;

  @Option(
      names = "--confidence",
      paramLabel = "P",
      description =
          "For a flaky failure: repeat tests until the answer has this probability."
              + " Default: 0.99.")
  @Nullable Double confidence;

  @Option(
      names = "--find-fix",
      description = "Find the commit that fixed the failure. --bad is then the older revision.")
  boolean findFix;

  @Option(
      names = "--first-parent",
      description = "Follow only first parents, so that a merge is one step.")
  boolean firstParent;

  @Option(
      names = "--inside",
      description = "As --first-parent, then search inside the merge that is found.")
  boolean inside;

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Search the commits that touch this path first.")
  List<String> paths = List.of();

  @Option(
      names = "--apply",
      paramLabel = "COMMIT",
      description = "Cherry-pick this build fix onto each commit that lacks it.")
  List<String> apply = List.of();

  @Option(
      names = "--no-checkout",
      description = "Do not check commits out; for a test that downloads a prebuilt program.")
  boolean noCheckout;

  @Option(
      names = "--trust-ends",
      description = "Test --good and --bad only if the answer depends on them.")
  boolean trustEnds;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Build and test this many commits in parallel. Default: 1.")
  int jobs = 1;

  @Option(
      names = "--launcher",
      paramLabel = "CMD",
      description = "A prefix for each build and test command, such as 'srun -c 32'.")
  String launcher = "";

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Skip a commit whose test takes longer.")
  @Nullable Double timeout;

  @Option(
      names = "--build-timeout",
      paramLabel = "SECONDS",
      description = "Skip a commit whose build takes longer.")
  @Nullable Double buildTimeout;

  @Option(
      names = "--suspects",
      description = "List the likeliest commits, without building or testing.")
  boolean suspects;

  @Option(names = "--try-once", description = "Only build and test --bad, and show the output.")
  boolean tryOnce;

  @Mixin ProgramOptions program = new ProgramOptions();

  @Mixin CommitSearchOptions shared = new CommitSearchOptions();

  @Parameters(
      paramLabel = "TEST",
      description =
          "The test command, after --. It runs in each checkout, with the commit's hash in"
              + " INQUEST_COMMIT.")
  List<String> test = List.of();

  @Override
  public Integer call() throws IOException {
    CommitPlan.Crash given = crash();
    if (suspects) {
      var ranked =
          Bisections.suspects(range(Range.Steps.ALL_COMMITS), given, terminal().progress());
      if (shared.format == OutputFormat.JSON) {
        SearchJson.writeSuspects(ranked, terminal().out());
      } else {
        ranked.stream()
            .flatMap(s -> CommitResults.lines(s).stream())
            .forEach(terminal().out()::println);
      }
      if (ranked.isEmpty()) {
        terminal().err().println("Nothing in the crash points to a commit of the range.");
      }
      return DONE;
    }
    var bisections = new Bisections(terminal().workspace());
    try (Search search = bisections.start(request(given))) {
      return tryOnce ? tryOnce(bisections, search) : shared.results(terminal()).follow(search);
    }
  }

  private int tryOnce(Bisections bisections, Search search) {
    try (var _ = RunPrinter.follow(search, terminal())) {
      ProbeResult result = bisections.tryOnce(search);
      terminal().out().print(search.log(result.number()));
      return result.isBad() ? DONE : NO_SINGLE_ANSWER;
    } catch (CancellationException _) {
      return NO_SINGLE_ANSWER;
    }
  }

  private CommitPlan.Crash crash() {
    if (crash.file == null) {
      return CommitPlan.Crash.NONE;
    }
    var source = CaseArguments.open(terminal(), crash.file);
    CommitPlan.Crash given = Bisections.crash(source, crash.number - 1);
    int count = source.analysis().failures().size();
    if (count == 0) {
      String instead =
          rule() == Rule.SIGNATURE || verdict == null
              ? "; using the failure of the bad revision."
              : ".";
      terminal().err().println("No failure was found in " + crash.file + instead);
    } else {
      String which = count == 1 ? "" : " (failure " + crash.number + " of " + count + ")";
      terminal()
          .err()
          .println("Looking for" + which + ": " + Headline.of(given.failures().getFirst()).line());
    }
    return given;
  }

  private Rule rule() {
    if (verdict == null) {
      return program.run ? Rule.WRONG_CODE : Rule.AUTOMATIC;
    } else if (program.run) {
      throw new UserError("--run judges by what the program does, so it takes no --verdict");
    }
    return switch (verdict) {
      case "signature" -> Rule.SIGNATURE;
      case "exit-code" -> Rule.EXIT_CODE;
      case "manual" -> Rule.MANUAL;
      default ->
          throw new UserError("--verdict takes signature, exit-code or manual, not " + verdict);
    };
  }

  private Range range(Range.Steps usual) {
    Range.Steps steps =
        inside
            ? Range.Steps.FIRST_PARENT_THEN_INSIDE
            : firstParent ? Range.Steps.FIRST_PARENT : usual;
    return new Range(repository, good, bad, findFix, steps, paths);
  }

  private BisectionRequest request(CommitPlan.Crash given) {
    Range range = range(Range.Steps.ALL_COMMITS);
    String line = build;
    if (preset != null) {
      var usual = PresetChoice.of(preset, range, given.wanted(), test);
      range = range(usual.steps());
      line = line == null ? usual.build() : line;
    }
    List<String> before = Syntax.POSIX.split(launcher);
    var recipe =
        new Recipe(line, test, noCheckout ? "." : null, apply, before, buildTimeout, timeout);
    var verdicts = new CommitPlan.Verdicts(rule(), errorsPass, confidence, !trustEnds);
    return new BisectionRequest(
        new CommitPlan(range, recipe, verdicts, given, jobs),
        shared.extras(crash.adopt, false),
        Objects.requireNonNullElse(program.request(), ProgramRequest.USUAL));
  }
}
