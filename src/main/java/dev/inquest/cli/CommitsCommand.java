package dev.inquest.cli;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitPlan;
import dev.inquest.bisect.commits.CommitPlan.Rule;
import dev.inquest.bisect.commits.CommitSearch;
import dev.inquest.bisect.commits.Preset;
import dev.inquest.bisect.commits.Range;
import dev.inquest.bisect.commits.Recipe;
import dev.inquest.command.Family;
import dev.inquest.command.Syntax;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Headline;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
    description =
        "Find the commit that brought a failure in, or fixed it. The repository is only read.")
final class CommitsCommand extends Subcommand {
  @Option(
      names = "--repo",
      paramLabel = "DIR",
      description = "The repository. Default: this folder.")
  String repository = ".";

  @Option(
      names = "--good",
      paramLabel = "REV",
      description = "A revision or date that works. Default: go back until one does.")
  @Nullable String good;

  @Option(names = "--bad", paramLabel = "REV", description = "One that fails. Default: HEAD.")
  String bad = "HEAD";

  @Mixin CrashOptions crash = new CrashOptions();

  @Option(
      names = "--build",
      paramLabel = "CMD",
      description = "A shell line that builds a checkout.")
  @Nullable String build;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "The usual build of llvm, rustc, cargo, cmake or make.")
  @Nullable Preset preset;

  @Option(
      names = "--verdict",
      paramLabel = "RULE",
      description = "signature (the default with a crash), exit-code or manual.")
  @Nullable String verdict;

  @Option(
      names = "--errors-pass",
      description = "By signature, count an ordinary error of the test as good.")
  boolean errorsPass;

  @Option(
      names = "--confidence",
      paramLabel = "P",
      description = "Repeat a flaky test until the answer is this sure, such as 0.99.")
  @Nullable Double confidence;

  @Option(
      names = "--find-fix",
      description = "The bad end is the older: find the commit that fixed it.")
  boolean findFix;

  @Option(names = "--first-parent", description = "Take each merge as one step.")
  boolean firstParent;

  @Option(
      names = "--inside",
      description = "The same, and then search inside the merge that is found.")
  boolean inside;

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Search the commits that touch this path first.")
  List<String> paths = List.of();

  @Option(
      names = "--apply",
      paramLabel = "COMMIT",
      description = "Put a build fix on each probe that lacks it.")
  List<String> apply = List.of();

  @Option(
      names = "--no-checkout",
      description = "Check nothing out: the test fetches a prebuilt program.")
  boolean noCheckout;

  @Option(names = "--trust-ends", description = "Probe an end only if the answer rests on it.")
  boolean trustEnds;

  @Option(names = "--jobs", paramLabel = "N", description = "Probe this many commits at once.")
  int jobs = 1;

  @Option(
      names = "--launcher",
      paramLabel = "CMD",
      description = "Run each build and test through this, such as 'srun -c 32'.")
  String launcher = "";

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Skip a commit whose test takes longer.")
  @Nullable Double timeout;

  @Option(
      names = "--build-timeout",
      paramLabel = "SECONDS",
      description = "The same for the build.")
  @Nullable Double buildTimeout;

  @Option(names = "--suspects", description = "Only rank the suspects; run nothing.")
  boolean suspects;

  @Option(names = "--try-once", description = "Only probe the bad end, and show its output.")
  boolean tryOnce;

  @Mixin CommitSearchOptions shared = new CommitSearchOptions();

  @Parameters(
      paramLabel = "TEST",
      description = "Runs in a checkout, with its hash in INQUEST_COMMIT.")
  List<String> test = List.of();

  @Override
  public Integer call() throws IOException {
    CommitPlan.Crash given = crash();
    if (suspects) {
      var ranked = CommitSearch.suspects(range(), given, terminal().progress()).suspects();
      ranked.stream()
          .flatMap(s -> CommitResults.lines(s).stream())
          .forEach(terminal().out()::println);
      if (ranked.isEmpty()) {
        terminal().err().println("Nothing in the crash points to a commit of the range.");
      }
      return DONE;
    }
    var verdicts = new CommitPlan.Verdicts(rule(), errorsPass, confidence, !trustEnds);
    var plan = new CommitPlan(range(), recipe(), verdicts, given, jobs);
    try (Run run = new Bisections(terminal().workspace()).prepare(plan, shared.extras())) {
      return tryOnce ? tryOnce(run) : shared.results(terminal()).follow(run);
    }
  }

  private int tryOnce(Run run) {
    try (var _ = RunPrinter.follow(new Search(run), terminal())) {
      var trial = CommitSearch.tryOnce(run);
      terminal().out().print(run.log(trial.number()));
      return trial.verdict() == Verdict.BAD ? DONE : NO_SINGLE_ANSWER;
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
      String instead = rule() == Rule.SIGNATURE ? "; taking it from the bad end." : ".";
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
      return crash.file != null || test.isEmpty() || errorsPass ? Rule.SIGNATURE : Rule.EXIT_CODE;
    }
    return switch (verdict) {
      case "signature" -> Rule.SIGNATURE;
      case "exit-code" -> Rule.EXIT_CODE;
      case "manual" -> Rule.MANUAL;
      default ->
          throw new UserError("--verdict takes signature, exit-code or manual, not " + verdict);
    };
  }

  private Range range() {
    boolean merges = firstParent || (preset != null && preset.firstParent());
    return new Range(repository, good, bad, findFix, Range.Steps.of(merges, inside), paths);
  }

  private Recipe recipe() {
    String line = build;
    if (line == null && preset != null) {
      line = preset.build(test.isEmpty() ? "" : Family.toolName(test.getFirst()));
    }
    String folder = noCheckout ? Path.of("").toAbsolutePath().toString() : null;
    return new Recipe(
        line, test, folder, apply, Syntax.POSIX.split(launcher), buildTimeout, timeout);
  }
}
