package dev.inquest.cli;

import dev.inquest.command.CommandLines;
import dev.inquest.issue.Issue;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Change;
import dev.inquest.model.search.IssueListener;
import dev.inquest.platform.UserError;
import dev.inquest.report.search.Summary;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.triage.Headline;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.CompilerPreview;
import dev.inquest.workbench.CompilerPreviews;
import dev.inquest.workbench.CompilerRequest;
import dev.inquest.workbench.InstalledCompilers;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.Reproductions;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.TypedCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The base of the searches on a compiler's command: their options, the consent, and the run. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    showEndOfOptionsDelimiterInUsageHelp = true)
abstract class CompilerCommand extends Subcommand {
  @Mixin CrashOptions crash = new CrashOptions();
  @Mixin ProgramOptions program = new ProgramOptions();

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description = "Compile this instead of the file that the command names.")
  @Nullable Path input;

  @Option(
      names = "--toolchain",
      paramLabel = "PATH",
      description = "An additional compiler, or a folder of them. Repeatable.")
  List<Path> toolchains = List.of();

  @Option(
      names = "--allow",
      paramLabel = "TEXT",
      description =
          "Options that can load or run code are dropped. Keep those that start with TEXT,"
              + " as in --allow=--extern. --allow=running lifts the sandbox.")
  List<String> allowed = List.of();

  @Option(
      names = "--allow-all",
      description = "Keep all such options. The command can then run any code.")
  boolean allowAll;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Compilers to run in parallel. Default: one per core, up to 8.")
  @Nullable Integer jobs;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "Treat a longer compile as a hang. Default: 60 for the first, then 20 times its"
              + " duration, and at least 10.")
  @Nullable Integer timeout;

  @Option(names = "--dry-run", description = "Print the command that would run, and stop.")
  boolean dryRun;

  @Option(names = "--yes", description = "Run the command found in --crash without asking.")
  boolean yes;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "Output format. Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  @Parameters(
      paramLabel = "COMPILER ARG",
      description =
          "The failing command, after --: clang, gcc, opt, llc, ld.lld, rustc, rustdoc,"
              + " clippy-driver or cargo. Default: the code and command in --crash.")
  List<String> words = List.of();

  /** What one search adds to the request. */
  record Wanted(
      List<Space> steps,
      CompilerRequest.Others others,
      @Nullable Integer reducerSeconds,
      boolean cvise) {
    static Wanted of(Space step) {
      return new Wanted(List.of(step), new CompilerRequest.Others(null, null, null), null, false);
    }
  }

  abstract Wanted wanted();

  /** For the report of a whole investigation; null for the compiler's own. */
  @Nullable Tracker tracker() {
    return null;
  }

  @Override
  public Integer call() throws IOException {
    var results = new CompilerResults(terminal(), format, tracker());
    var compilers = new InstalledCompilers(terminal().workspace(), toolchains);
    var previews = new CompilerPreviews(compilers);
    boolean kept = wanted().steps().equals(Space.OF_A_COMPILER) && !dryRun;
    Intake intake =
        kept ? new Intake(terminal().workspace()) : Intake.temporary(terminal().workspace());
    Case report =
        crash.file == null ? null : CaseArguments.open(terminal(), intake, List.of(crash.file));
    Optional<Issue> issue = report == null ? Optional.empty() : issueIn(report, previews);
    if (report != null && issue.isPresent()) {
      return searchIssue(report, issue.get(), results);
    }
    CompilerRequest request = request(report);
    if (report != null) {
      say(
          request.crash() == null
              ? "No failure was found in " + crash.file + "; using the command's own failure."
              : "Looking for: " + Headline.of(request.crash()).line());
    }
    CompilerPreview preview = previews.preview(request);
    show(preview);
    if (dryRun || (words.isEmpty() && !yes && !confirmed())) {
      return dryRun ? DONE : NO_SINGLE_ANSWER;
    }
    var investigations = new Investigations(compilers);
    try (Search search = investigations.start(preview)) {
      if (crash.adopt) {
        Investigations.adopt(search);
      }
      return results.follow(investigations, search, report);
    }
  }

  /**
   * The issue whose code to use. Empty if the user gave a command or input, or if the report is a
   * log whose input file exists here.
   */
  private Optional<Issue> issueIn(Case report, CompilerPreviews previews) {
    return Optional.of(report)
        .filter(_ -> words.isEmpty() && input == null)
        .flatMap(Reproductions::issueOf)
        .filter(issue -> !issue.recipes().isEmpty())
        .filter(
            issue ->
                Lead.of(report, null).isEmpty()
                    || (request(report).lead().input() == null
                        && (issue.setsCodeApart() || !previews.hasInput(request(report)))));
  }

  private int searchIssue(Case report, Issue issue, CompilerResults results) throws IOException {
    var consent = new IssueConsent(terminal());
    consent.show(String.valueOf(crash.file), issue, dryRun);
    if (dryRun || (!yes && !consent.mayRun())) {
      return dryRun ? DONE : NO_SINGLE_ANSWER;
    }
    var reproductions = new Reproductions(terminal().workspace(), toolchains);
    var limits =
        new CompilerRequest.Limits(jobs, timeout, wanted().reducerSeconds(), wanted().cvise());
    var request =
        new Reproductions.Request(
            false,
            consent.withoutSandbox(
                allowAll || allowed.stream().anyMatch(Change.UNSANDBOXED::startsWith),
                "--allow=running"),
            crash.adopt,
            limits);
    SearchResult verdict;
    CompilerPreview preview;
    try (Search tried = reproductions.start(report, null, request);
        var printer = RunPrinter.follow(tried, terminal())) {
      verdict = reproductions.search(tried, new IssueListener() {});
      if (!Reproductions.hasFailure(tried) || wanted().steps().equals(List.of(Space.TOOLCHAINS))) {
        return results.only(verdict, wanted().steps(), printer);
      }
      printer.line(Summary.of(verdict));
      preview = reproductions.investigation(tried, wanted().steps(), limits);
    }
    Investigations investigations = reproductions.investigations();
    try (Search search = investigations.start(preview)) {
      return results.follow(investigations, search, report.withResult(verdict));
    }
  }

  CompilerRequest request(@Nullable Case report) {
    Failure failure =
        report == null
            ? null
            : Bisections.failures(report, crash.number - 1).stream().findFirst().orElse(null);
    Wanted wanted = wanted();
    return new CompilerRequest(
        wanted.steps(),
        words.isEmpty() ? leadIn(report, failure) : Lead.typed(TypedCommand.of(words)),
        failure,
        new CompilerRequest.Local(
            null,
            Path.of("").toAbsolutePath(),
            input == null ? null : input.toAbsolutePath(),
            new CompilerRequest.Allowed(Set.of(), allowAll ? List.of("") : allowed)),
        wanted.others(),
        new CompilerRequest.Limits(jobs, timeout, wanted.reducerSeconds(), wanted.cvise()),
        program.request());
  }

  private Lead leadIn(@Nullable Case report, @Nullable Failure wanted) {
    if (report == null) {
      throw new UserError(
          "Give the compiler's command after --, or a report that holds one with --crash");
    }
    return Lead.of(report, wanted).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    crash.file
                        + " holds no command of clang, gcc, opt, llc or rustc. Give one after"
                        + " --."));
  }

  private void show(CompilerPreview preview) {
    preview.changes().forEach(change -> say(change.text()));
    if (preview.changes().stream()
        .anyMatch(
            change -> change.kind() == Change.Kind.HELD && Change.isArgument(change.before()))) {
      say("To keep what can load or run code, add --allow=TEXT or --allow-all.");
    }
    if (preview.missingInput().isPresent()) {
      throw new UserError(preview.missingInput().get() + ". Name it with --input FILE.");
    }
    Invocation command = preview.commands().getFirst();
    if (dryRun) {
      terminal().out().println(printable(CommandLines.display(command)));
    } else {
      say("In a scratch folder: " + CommandLines.display(command));
    }
  }

  private boolean confirmed() throws IOException {
    if (!terminal().interactive()) {
      throw new UserError("That command came from the report. Read it, then add --yes to run it.");
    }
    return terminal().confirm("That command came from the report. Run it?");
  }

  private void say(String line) {
    terminal().err().println(printable(line));
  }

  /** An escape sequence in an argument must not be able to hide another. */
  private static String printable(String line) {
    return line.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }
}
