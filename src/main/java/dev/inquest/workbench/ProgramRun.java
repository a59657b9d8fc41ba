package dev.inquest.workbench;

import dev.inquest.bisect.Exits;
import dev.inquest.command.Family;
import dev.inquest.command.Syntax;
import dev.inquest.debugger.Debugger;
import dev.inquest.debugger.Watch;
import dev.inquest.debugger.Watched;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Headline;
import dev.inquest.triage.Triage;
import dev.inquest.workbench.intake.UnpackFolders;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's own program, and makes a case of its crash or hang. It runs as from a shell, with
 * all of the user's rights, so its command must come from the user.
 *
 * @param timeLimit after which a run counts as a hang
 * @param times how often it is run, at most, until it fails
 */
public record ProgramRun(Invocation command, Path folder, @Nullable Duration timeLimit, int times) {

  /** Supplies the program's input and receives its output. Any thread may call it. */
  public interface Attendant {
    /** The whole standard input, anew for each run. */
    default InputStream input() throws IOException {
      return InputStream.nullInputStream();
    }

    default void starting(int run) {}

    void output(String piece);

    default boolean wantsSnapshot() {
      return false;
    }
  }

  /**
   * @param exit of the last run
   * @param made holds no failure if the program passed, or only gave a status other than 0
   * @param whyNoDump set if the program crashed or hung with no debugger watching
   */
  public record Result(Exit exit, int runs, Case made, @Nullable String whyNoDump) {
    public String summary() {
      String crash = exit.crash(Host.CURRENT);
      if (exit.succeeded()) {
        return runs == 1 ? "The program passed." : "All " + runs + " runs passed.";
      }
      String how =
          exit.timedOut()
              ? "was still running after " + Math.round(exit.seconds()) + " s, and was ended"
              : crash != null
                  ? "died of " + crash
                  : exit.killed(Host.CURRENT)
                      ? "was killed, as the system does when memory runs out"
                      : "ended with status " + exit.status();
      return (runs == 1 ? "The program " : "Run " + runs + " ")
          + how
          + "."
          + (whyNoDump == null ? "" : " There is no dump. " + whyNoDump);
    }
  }

  public ProgramRun {
    if (times < 1 || (timeLimit != null && !timeLimit.isPositive())) {
      throw new UserError("The number of runs and the time limit must be above 0");
    } else if (!Files.isDirectory(folder)) {
      throw new UserError(folder + " is not a folder");
    }
  }

  /** From a line that the user typed. It gets no shell, but may start with NAME=value words. */
  public static Invocation command(String line) {
    var words = new ArrayList<>(Syntax.of(Host.CURRENT).split(line));
    var environment = new LinkedHashMap<String, String>();
    while (!words.isEmpty() && words.getFirst().matches("(?s)[A-Za-z_]\\w*=.*")) {
      String[] assignment = words.removeFirst().split("=", 2);
      environment.put(assignment[0], assignment[1]);
    }
    if (words.isEmpty()) {
      throw new UserError("Give the program to run, and its arguments.");
    }
    return new Invocation(words.getFirst(), words.subList(1, words.size()), environment, null);
  }

  /** The run that gave a failure, if one did and its folder is still there. */
  public static Optional<ProgramRun> of(Failure failure) {
    Invocation command = failure.command();
    return command == null
        ? Optional.empty()
        : PathHints.localPath(failure.details().getOrDefault(Failure.WORKING_FOLDER, ""))
            .filter(Files::isDirectory)
            .map(folder -> new ProgramRun(command, folder, null, 1));
  }

  /** Whether the failure is a program's, with no compiler's command to search on. */
  public static boolean suits(Case subject, Failure failure) {
    return failure.tool() == null
        && failure.kind() != Failure.Kind.COMPILER_CRASH
        && failure.kind() != Failure.Kind.LINK_ERROR
        && (failure.details().containsKey(Failure.WORKING_FOLDER)
            || Inspection.dumpOf(subject, failure).isPresent())
        && subject.analysis().commands().stream()
            .allMatch(command -> Family.of(command) == Family.OTHER);
  }

  /** The run that gave a failure; else a core's command, if its program is on this machine. */
  public static Optional<ProgramRun> suggestedBy(Failure failure) {
    Invocation command = failure.command();
    return of(failure)
        .or(
            () ->
                command == null
                    ? Optional.empty()
                    : failure.modules().stream()
                        .findFirst()
                        .flatMap(program -> PathHints.localFile(program.path()))
                        .map(
                            file ->
                                new ProgramRun(
                                    Invocation.of(file.toString(), command.arguments()),
                                    file.resolveSibling(""),
                                    null,
                                    1)));
  }

  /** The work tree that holds the program, or else its working folder. */
  public Optional<Path> repository() {
    return Stream.concat(program().stream(), Stream.of(folder))
        .flatMap(start -> Stream.iterate(start, Objects::nonNull, Path::getParent))
        .filter(parent -> Files.exists(parent.resolve(".git")))
        .findFirst();
  }

  /** The command as a test for another checkout: its own program, on the same input files. */
  public List<String> asTest() {
    var words = new ArrayList<String>();
    Optional<Path> inTree =
        repository()
            .flatMap(root -> program().filter(file -> file.startsWith(root)).map(root::relativize));
    words.add(inTree.map(file -> Path.of(".").resolve(file).toString()).orElse(command.program()));
    for (String argument : command.arguments()) {
      words.add(
          argument.isEmpty()
              ? ""
              : PathHints.localPath(folder + File.separator + argument)
                  .map(Path::toString)
                  .orElse(argument));
    }
    return words;
  }

  private Optional<Path> program() {
    return Processes.find(folder, command.program())
        .flatMap(file -> PathHints.localFile(file.toString()));
  }

  public Result run(
      Workspace workspace,
      Intake intake,
      List<Debugger> debuggers,
      Attendant attendant,
      Progress progress) {
    Path scratch = UnpackFolders.folder(workspace.folders(), UUID.randomUUID().toString());
    try {
      for (int run = 1; ; run++) {
        progress.report(
            times == 1 ? "Running " + command.programName() : "Run " + run + " of " + times, -1);
        attendant.starting(run);
        Watched watched = once(debuggers, attendant, scratch, progress);
        if (!watched.exit().succeeded() || run == times) {
          Exit exit = watched.exit();
          boolean wantedDump = exit.timedOut() || exit.crash(Host.CURRENT) != null;
          return new Result(
              exit,
              run,
              caseOf(watched, run, intake, progress),
              wantedDump ? watched.whyUnwatched() : null);
        }
      }
    } catch (IOException e) {
      throw UserError.cannot("run " + command.programName(), e);
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  private Watched once(
      List<Debugger> debuggers, Attendant attendant, Path scratch, Progress progress)
      throws IOException {
    var environment = new LinkedHashMap<>(command.environment());
    environment.putIfAbsent("RUST_BACKTRACE", System.getenv().getOrDefault("RUST_BACKTRACE", "1"));

    try (InputStream input = attendant.input()) {
      return new Watch(command.withEnvironment(environment), folder, timeLimit)
          .under(debuggers)
          .attended()
          .snapshotWhen(attendant::wantsSnapshot)
          .adjusting(launch -> launch.input(input).onOutput(attendant::output))
          .run(scratch, progress);
    }
  }

  private Case caseOf(Watched watched, int run, Intake intake, Progress progress)
      throws IOException {
    Exit exit = watched.exit();
    Case read = intake.ofRun(command.programName(), exit.output(), watched.dump(), progress);
    var failures = new ArrayList<>(SameCrash.joined(read, read.analysis().failures(), true));
    String signal = exit.crash(Host.CURRENT);
    if (watched.dump() == null && exit.timedOut()) {
      failures.addFirst(Exits.hang(exit));
    } else if (failures.isEmpty() && signal != null) {
      failures.add(
          Failure.builder(Failure.Kind.CRASH).details(Map.of(Failure.SIGNAL, signal)).build());
    }
    failures.replaceAll(failure -> withRun(failure, run));
    Analysis analysis =
        Triage.refresh(new Analysis(failures, List.of(command), read.analysis().findings()));
    return read.withAnalysis(analysis)
        .withTitle(
            failures.isEmpty()
                ? "Run of " + command.programName()
                : Headline.of(analysis.failures().getFirst()).title());
  }

  /** Keeps a command that the crash printed, such as clang's -cc1 line, as it says more. */
  private Failure withRun(Failure failure, int run) {
    var details = new LinkedHashMap<>(failure.details());
    details.putIfAbsent(Failure.PROGRAM, command.programName());
    details.put(Failure.WORKING_FOLDER, folder.toAbsolutePath().toString());
    if (times > 1) {
      details.put("Failed on run", Integer.toString(run));
    }
    boolean printed = failure.command() != null && failure.command().span() != null;
    return failure.toBuilder()
        .command(printed ? failure.command() : command)
        .details(details)
        .build();
  }
}
