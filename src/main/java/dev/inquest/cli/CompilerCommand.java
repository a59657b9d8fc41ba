package dev.inquest.cli;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.Change;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Reproduction;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.CommandLines;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Headline;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.TypedCommand;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the searches on a compiler's command share: their options, and the way to a run. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    showEndOfOptionsDelimiterInUsageHelp = true)
abstract class CompilerCommand extends Subcommand {
  @Mixin CrashOptions crash = new CrashOptions();

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description = "Compile this in place of the file that the command names.")
  @Nullable Path input;

  @Option(
      names = "--toolchain",
      paramLabel = "PATH",
      description = "A further compiler, or a folder of them.")
  List<Path> toolchains = List.of();

  @Option(
      names = "--allow",
      paramLabel = "TEXT",
      description = "Keep what was held back, if it starts with this: --allow=--extern.")
  List<String> allowed = List.of();

  @Option(names = "--allow-all", description = "Keep all of it. The command can then run any code.")
  boolean allowAll;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Compilers to run at once. Default: one a core, up to 8.")
  int jobs = Plan.Limits.usualJobs();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "A probe that takes longer hangs. Default: 60 for the first, then 20 times what that"
              + " took, and at least 10.")
  @Nullable Integer timeout;

  @Option(names = "--dry-run", description = "Print the command that would run, and stop.")
  boolean dryRun;

  @Option(names = "--yes", description = "Run the command that --crash holds without asking.")
  boolean yes;

  @Option(names = "--format", paramLabel = "text|json", description = "How to print the result.")
  OutputFormat format = OutputFormat.TEXT;

  @Parameters(
      paramLabel = "COMPILER ARG",
      description =
          "clang, gcc, opt, llc or rustc, and its arguments. Default: the command in --crash.")
  List<String> words = List.of();

  /** What one search adds to the plan. */
  record Search(
      List<Space> steps,
      @Nullable String works,
      @Nullable String good,
      @Nullable Integer reducerSeconds) {
    static Search of(Space... steps) {
      return new Search(List.of(steps), null, null, null);
    }
  }

  Investigations investigations() {
    if (jobs < 1 || (timeout != null && timeout < 1)) {
      throw new UserError("--jobs and --timeout take a number above 0");
    }
    return new Investigations(terminal().workspace(), toolchains);
  }

  int run(Search search, CompilerResults results) throws IOException {
    Investigations investigations = investigations();
    boolean kept = search.steps().equals(Plan.ALL_STEPS) && !dryRun;
    Case report =
        report(
            kept ? new Intake(terminal().workspace()) : Intake.temporary(terminal().workspace()));
    Failure wanted = wanted(report);
    Lead lead = words.isEmpty() ? leadIn(report, wanted) : Lead.typed(TypedCommand.of(words));
    Toolchain toolchain =
        words.isEmpty() ? investigations.closestTo(lead) : investigations.chosenBy(lead.command());
    var choices =
        new Investigations.Choices(
            toolchain,
            Path.of("").toAbsolutePath(),
            input,
            what -> allowAll || allowed.stream().anyMatch(what::startsWith));
    Reproduction reproduction = investigations.localise(lead, choices);
    show(reproduction);
    if (dryRun || (words.isEmpty() && !yes && !confirmed())) {
      return dryRun ? DONE : NO_SINGLE_ANSWER;
    }
    Compilation works =
        search.works() == null
            ? null
            : investigations
                .localise(lead.edited(TypedCommand.of(search.works())), choices)
                .compilation();
    Toolchain good =
        search.good() == null ? null : investigations.chosenBy(TypedCommand.of(search.good()));
    var limits = new Plan.Limits(jobs, timeout, search.reducerSeconds());
    try (Run run =
        investigations.prepare(reproduction, search.steps(), wanted, works, good, limits)) {
      return results.follow(investigations, run, report);
    }
  }

  @Nullable Case report(Intake intake) {
    return crash.file == null ? null : CaseArguments.open(terminal(), intake, List.of(crash.file));
  }

  @Nullable Failure wanted(@Nullable Case report) {
    List<Failure> failures =
        report == null ? List.of() : Bisections.failures(report, crash.number - 1);
    if (report != null) {
      say(
          failures.isEmpty()
              ? "No failure was found in " + crash.file + "; taking the one that the command gives."
              : "Looking for: " + Headline.of(failures.getFirst()).line());
    }
    return failures.isEmpty() ? null : failures.getFirst();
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

  private void show(Reproduction reproduction) {
    reproduction.changes().forEach(change -> say(change.text()));
    if (reproduction.changes().stream()
        .anyMatch(
            change ->
                change.kind() == Change.Kind.HELD
                    && !change.before().equals(Reproduction.LINKING))) {
      say("To keep what can load or run code, add --allow=TEXT or --allow-all.");
    }
    if (reproduction.problem() != null) {
      throw new UserError(reproduction.problem() + ". Name it with --input FILE.");
    }
    Invocation command = reproduction.compilation().invocation();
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
    say("That command came from the report. Run it? [y/N]");
    String answer =
        new BufferedReader(new InputStreamReader(terminal().in(), StandardCharsets.UTF_8))
            .readLine();
    return answer != null && answer.strip().matches("(?i)y(?:es)?");
  }

  private void say(String line) {
    terminal().err().println(printable(line));
  }

  /** An escape sequence in an argument must not be able to hide another. */
  private static String printable(String line) {
    return line.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }
}
