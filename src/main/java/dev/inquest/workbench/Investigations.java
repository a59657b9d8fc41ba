package dev.inquest.workbench;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.bisect.compiler.Investigation;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.Change;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.local.Reproduction;
import dev.inquest.bisect.compiler.local.Request;
import dev.inquest.bisect.compiler.reduce.Size;
import dev.inquest.bisect.compiler.reduce.SizeLog;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Tool;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.triage.Headline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Reproduces a compiler's failure on this machine, and runs the searches on it. */
public final class Investigations {
  /**
   * What the user decided about a lead.
   *
   * @param input in place of the lead's own
   */
  public record Choices(
      Toolchain toolchain,
      @Nullable Path folder,
      @Nullable Path input,
      Predicate<String> allowed) {}

  private final Workspace workspace;
  private final List<String> added;
  private final Toolchains toolchains;

  /** {@code more} are programs or folders beyond those of the settings. */
  public Investigations(Workspace workspace, List<Path> more) {
    this.workspace = workspace;
    for (Path path : more) {
      if (!Files.exists(path)) {
        throw new UserError("There is no toolchain at " + path);
      }
    }
    added =
        Stream.concat(
                more.stream().map(path -> path.toAbsolutePath().toString()),
                workspace.settings().toolchains().stream())
            .toList();
    toolchains = Toolchains.installed(added);
  }

  public Toolchains toolchains() {
    return toolchains;
  }

  public static boolean owns(Run run) {
    return run.kind().equals(Plan.KIND) || run.kind().equals(BuildOptionSearch.KIND);
  }

  /** The program that the user's own command names. */
  public Toolchain chosenBy(Invocation command) {
    List<String> arguments = command.arguments();
    boolean rustup = !arguments.isEmpty() && arguments.getFirst().startsWith("+");
    return toolchains.chosen(command.program(), rustup ? arguments.getFirst().substring(1) : null);
  }

  /** The installed compiler that is most like a lead's. */
  public Toolchain closestTo(Lead lead) {
    return toolchains
        .closestTo(lead.command(), lead.tool())
        .orElseThrow(
            () ->
                new UserError(
                    "No "
                        + lead.command().programName()
                        + " was found. Install it, or add its folder to the toolchains in the"
                        + " settings."));
  }

  /** The command as it would run. Nothing is run yet. */
  public Reproduction localise(Lead lead, Choices choices) {
    Path input =
        choices.input() != null
            ? choices.input()
            : lead.input() == null ? null : fileOf(lead.input());
    Tool tool = lead.tool();
    return Reproduction.of(
        new Request(
            lead.command(),
            choices.toolchain(),
            tool == null ? null : tool.target(),
            choices.folder(),
            input,
            lead.kind(),
            choices.allowed()));
  }

  /** A run that has not begun. The caller closes it. */
  public Run prepare(
      Reproduction reproduction,
      List<Space> steps,
      @Nullable Failure crash,
      @Nullable Compilation works,
      @Nullable Toolchain good,
      Plan.Limits limits) {
    if (reproduction.problem() != null) {
      throw new UserError(reproduction.problem());
    }
    List<String> held =
        reproduction.changes().stream()
            .filter(change -> change.kind() == Change.Kind.HELD)
            .map(Change::before)
            .toList();
    return Run.create(
        workspace.folders(),
        Plan.KIND,
        new Plan(reproduction.compilation(), steps, crash, works, good, added, held, limits));
  }

  public Run prepare(BuildOptionSearch.Plan plan) {
    return Run.create(workspace.folders(), BuildOptionSearch.KIND, plan);
  }

  /** A run of every search, on the command that another run has tried. */
  public Run prepareWhole(Run tried) {
    return Run.create(workspace.folders(), Plan.KIND, tried.plan(Plan.class).whole());
  }

  public static List<Space> steps(Run run) {
    return run.kind().equals(Plan.KIND) ? run.plan(Plan.class).steps() : List.of(Space.FLAGS);
  }

  /** A run to read, unless it is not on this machine or is going on elsewhere. */
  public static Optional<Run> finished(Workspace workspace, String id) {
    return Run.peek(workspace.folders(), id).filter(Investigations::owns);
  }

  /** How a run's input has shrunk so far. */
  public static List<Size> sizes(Workspace workspace, String id) {
    return id.matches("[\\w-]+")
        ? SizeLog.ofRun(workspace.folders().runs().resolve(id)).read()
        : List.of();
  }

  /** Goes on with a run until it ends or is stopped. */
  public List<SearchResult> search(Run run, Investigation.Listener listener) {
    if (run.kind().equals(BuildOptionSearch.KIND)) {
      SearchResult result = new BuildOptionSearch(run).search();
      listener.ended(result);
      return List.of(result);
    }
    List<String> planned = run.plan(Plan.class).toolchains();
    return new Investigation(
            run, planned.equals(added) ? toolchains : Toolchains.installed(planned), listener)
        .search();
  }

  /** The same, and {@code changes} hears what is to be done to the case as each step ends. */
  public List<SearchResult> search(
      Run run,
      Case subject,
      Consumer<UnaryOperator<Case>> changes,
      Consumer<SearchResult> results) {
    return search(
        run,
        new Investigation.Listener() {
          @Override
          public void reproduced(Investigation.Seen seen) {
            // A case that had no failure gains the one that was seen here.
            boolean known =
                subject.inputs().stream()
                    .anyMatch(input -> seen.output().toString().equals(input.path()));
            if (subject.analysis().failures().isEmpty() && !known) {
              Case read = withOutput(subject, seen);
              changes.accept(
                  now ->
                      now.inputs().equals(subject.inputs())
                          ? read.withNotes(now.notes()).withResults(now.results())
                          : now);
            }
          }

          @Override
          public void ended(SearchResult result) {
            changes.accept(now -> now.withResult(result));
            results.accept(result);
          }
        });
  }

  private Case withOutput(Case subject, Investigation.Seen seen) {
    Case read = new Intake(workspace).add(subject, List.of(seen.output()), Progress.NONE);
    Toolchain toolchain = seen.toolchain();
    var tool = new Tool(toolchain.compiler().program(), toolchain.version(), null, seen.target());
    List<Failure> failures =
        read.analysis().failures().stream()
            .map(failure -> failure.toBuilder().tool(tool).build())
            .toList();
    return read.withAnalysis(read.analysis().withFailures(failures))
        .withTitle(
            failures.isEmpty()
                ? toolchain.name() + " does not finish"
                : Headline.of(failures.getFirst()).title());
  }

  /** Pasted text, and the text kept of a file that has gone, is written out to be compiled. */
  private Path fileOf(Input input) {
    Optional<Path> file = Optional.ofNullable(input.path()).map(Path::of);
    if (input.text() == null || file.filter(Files::isRegularFile).isPresent()) {
      return file.orElseThrow();
    }
    String name = ForeignPaths.fileName(input.name()).replaceAll("[^\\w.-]|^\\.", "_");
    String extension = input.kind() == Input.Kind.IR && !name.endsWith(".ll") ? ".ll" : "";
    Path copy =
        workspace
            .folders()
            .cache()
            .resolve("sources")
            .resolve(DigestUtils.sha256Hex(input.text()))
            .resolve(name + extension);
    if (!Files.exists(copy)) {
      AtomicFiles.save(copy, input.text());
    }
    return copy;
  }
}
