package dev.inquest.workbench;

import dev.inquest.bisect.Adoption;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.bisect.compiler.Investigation;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.local.LocalizedCommand;
import dev.inquest.bisect.compiler.local.Request;
import dev.inquest.bisect.compiler.reduce.ReductionRecord;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.ToolchainCache;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.cases.CaseMerge;
import dev.inquest.cases.CaseStore;
import dev.inquest.cases.ModelTree;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.ForeignPaths;
import dev.inquest.model.Input;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Span;
import dev.inquest.model.Tool;
import dev.inquest.model.search.Change;
import dev.inquest.model.search.InputSize;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Host;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.triage.Triage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Reproduces a compiler's failure on this machine, and runs the searches on it. */
public final class Investigations {
  private static final String CASE = "case";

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
    toolchains = withFetched(added);
  }

  /** Nightlies are kept only for the search that fetched them. */
  private Toolchains withFetched(List<String> named) {
    Stream<String> fetched =
        ToolchainCache.of(workspace.folders(), workspace.settings()).list().stream()
            .filter(
                entry ->
                    entry.name().matches("[\\w.-]+?-[\\d.]++") && !entry.name().contains("nightly"))
            .map(entry -> entry.programs().toString());
    return Toolchains.installed(Stream.concat(named.stream(), fetched).toList());
  }

  List<String> added() {
    return added;
  }

  Toolchains toolchains() {
    return toolchains;
  }

  /** Those of a run, which may have been started with others than this. */
  Toolchains toolchains(List<String> planned) {
    return planned.equals(added) ? toolchains : withFetched(planned);
  }

  public List<CompilerPreview.Installed> installed() {
    return EnumSet.range(Compiler.CLANG, Compiler.RUSTC).stream()
        .flatMap(compiler -> toolchains.of(compiler).stream())
        .map(CompilerPreview.Installed::of)
        .toList();
  }

  /** The versions that could run a preview's command. */
  public List<CompilerPreview.Installed> versionsFor(CompilerPreview preview) {
    return preview.toolchain == null
        ? List.of()
        : toolchains.versionsOf(preview.toolchain).stream()
            .map(CompilerPreview.Installed::of)
            .toList();
  }

  /** Whether the file that a request's command compiles is at hand. */
  public boolean hasInput(CompilerRequest request) {
    Lead lead = request.lead();
    return toolchains.closestTo(lead.command(), lead.tool()).isPresent()
        && preview(request).missingInput().isEmpty();
  }

  /** Looks for compilers and reads files, but runs no command yet. */
  public CompilerPreview preview(CompilerRequest request) {
    if (BuildOptionSearch.takes(request.lead().command())) {
      return previewOfBuild(request);
    }
    CompilerRequest.Others others = request.others();
    if (others.then() != null) {
      throw new UserError("A line that builds and tests is only for cmake and configure");
    }
    Toolchain toolchain = compilerOf(request);
    ProgramRequest program = request.program();
    CompilerRequest.Local local =
        program == null ? request.local() : request.local().allowing(Change.LINKING);
    LocalizedCommand fails = localise(request.lead(), toolchain, local);
    Optional<LocalizedCommand> reference =
        Optional.ofNullable(program)
            .map(ProgramRequest::reference)
            .map(line -> reference(TypedCommand.of(line), request.lead(), local));
    Optional<LocalizedCommand> works =
        Optional.ofNullable(others.works())
            .map(line -> localise(request.lead().edited(TypedCommand.of(line)), toolchain, local));
    List<LocalizedCommand> both =
        Stream.of(Optional.of(fails), works, reference).flatMap(Optional::stream).toList();
    var plan =
        new Plan(
            fails.compilation(),
            request.steps(),
            request.crash(),
            works.map(LocalizedCommand::compilation).orElse(null),
            others.good() == null ? null : namedBy(TypedCommand.of(others.good())),
            added,
            fails.changes().stream()
                .filter(change -> change.kind() == Change.Kind.HELD)
                .map(Change::before)
                .toList(),
            request.limits().resolved(request.steps()),
            program == null
                ? null
                : new RunPlan(
                    program.program(local.folder()),
                    reference.map(LocalizedCommand::compilation).orElse(null),
                    program.expectedOutput()));
    return new CompilerPreview(
        plan,
        toolchain,
        both.stream().map(each -> each.compilation().invocation()).toList(),
        both.stream().flatMap(each -> each.changes().stream()).distinct().toList(),
        fails.problem());
  }

  /** A compiler alone takes the failing command's arguments. */
  private LocalizedCommand reference(Invocation typed, Lead lead, CompilerRequest.Local local) {
    boolean bare = typed.arguments().stream().allMatch(word -> word.startsWith("+"));
    return localise(bare ? lead : lead.edited(typed), namedBy(typed), local);
  }

  private static CompilerPreview previewOfBuild(CompilerRequest request) {
    Path folder = request.local().folder();
    if (!request.steps().equals(List.of(Space.FLAGS))) {
      throw new UserError("Of cmake and configure, only the flags can be searched");
    } else if (folder == null) {
      throw new UserError("Choose the folder that the command is run from");
    }
    Invocation fails = request.lead().command();
    Invocation works =
        request.others().works() == null ? null : TypedCommand.of(request.others().works());
    String then = request.others().then();
    return new CompilerPreview(
        new BuildOptionSearch.Plan(
            fails,
            works,
            folder.toString(),
            then,
            request.crash(),
            request.limits().probeSeconds()),
        null,
        Stream.of(
                fails,
                works,
                then == null ? null : Invocation.of(Processes.shell(Host.CURRENT, then)))
            .flatMap(Stream::ofNullable)
            .toList(),
        List.of(
            Change.edit(
                "",
                "a new build folder for each probe",
                "the project's own scripts run as they are, so use only a project that you trust")),
        null);
  }

  /** A report's own program is never run: the installed one that is most like it is. */
  private Toolchain compilerOf(CompilerRequest request) {
    Lead lead = request.lead();
    if (lead.kind() == Request.Kind.TYPED && request.local().compiler() == null) {
      return namedBy(lead.command());
    }
    Toolchain closest =
        toolchains
            .closestTo(lead.command(), lead.tool())
            .orElseThrow(
                () ->
                    new UserError(
                        "No "
                            + lead.command().programName()
                            + " was found. Install it, or add its folder to the toolchains in the"
                            + " settings."));
    return toolchains.versionsOf(closest).stream()
        .filter(version -> version.program().equals(request.local().compiler()))
        .findAny()
        .orElse(closest);
  }

  private Toolchain namedBy(Invocation command) {
    List<String> arguments = command.arguments();
    boolean rustup = !arguments.isEmpty() && arguments.getFirst().startsWith("+");
    return toolchains.chosen(command.program(), rustup ? arguments.getFirst().substring(1) : null);
  }

  private LocalizedCommand localise(Lead lead, Toolchain toolchain, CompilerRequest.Local local) {
    Path input =
        local.input() != null ? local.input() : lead.input() == null ? null : fileOf(lead.input());
    Tool tool = lead.tool();
    return LocalizedCommand.of(
        new Request(
            lead.command(),
            toolchain,
            tool == null ? null : tool.target(),
            local.folder(),
            input,
            lead.kind(),
            local.allowed()::covers));
  }

  /** A search that has not begun. The caller closes it. */
  public Search start(CompilerPreview preview) {
    preview
        .missingInput()
        .ifPresent(
            problem -> {
              throw new UserError(problem);
            });
    return new Search(
        Run.create(
            workspace.folders(),
            preview.plan instanceof Plan ? Plan.KIND : BuildOptionSearch.KIND,
            preview.plan));
  }

  /** Every search, on the command that another has tried. */
  public Search startWhole(Search tried) {
    Plan plan = tried.run.plan(Plan.class);
    var limits =
        new CompilerRequest.Limits(plan.limits().jobs(), plan.limits().probeSeconds(), null, false);
    Run run =
        Run.create(
            workspace.folders(),
            Plan.KIND,
            plan.with(Space.OF_A_COMPILER, limits.resolved(Space.OF_A_COMPILER)));
    if (Adoption.isChosen(tried.run)) {
      Adoption.choose(run);
    }
    return new Search(run);
  }

  /** If the command fails otherwise than the report says, the search is to look for that. */
  public static void adopt(Search search) {
    Adoption.choose(search.run);
  }

  public static List<Space> steps(Search search) {
    return search.run.kind().equals(Plan.KIND)
        ? search.run.plan(Plan.class).steps()
        : List.of(Space.FLAGS);
  }

  /** How a run's input has shrunk so far, and the end of what is left of it. */
  public record Shrinking(List<InputSize> sizes, String text) {}

  public static Shrinking shrinking(Workspace workspace, String id) {
    if (!id.matches("[\\w-]+")) {
      return new Shrinking(List.of(), "");
    }
    var trail = new ReductionRecord(workspace.folders().runs().resolve(id));
    return new Shrinking(trail.sizes(), trail.tail(16_000));
  }

  /** Goes on with a search until it ends or is stopped. */
  public List<SearchResult> search(Search search) {
    return search(search.run, _ -> {});
  }

  /** The same, and {@code changes} hears what is to be done to the case as each step ends. */
  public List<SearchResult> search(
      Search search,
      Case subject,
      Consumer<UnaryOperator<Case>> changes,
      Consumer<SearchResult> results) {
    return search(
        search.run,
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
                          ? new CaseMerge(subject, now, read).merged()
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

  /** The same in a saved case, which it returns. A search that is resumed goes on in its own. */
  public Case searchAndSave(Search search, @Nullable Case report, Consumer<SearchResult> results) {
    var store = new CaseStore(workspace.folders());
    Case fresh = report != null ? report : Case.create("Not reproduced", List.of(), Analysis.EMPTY);
    var saved =
        new AtomicReference<>(
            search
                .run
                .recall(CASE, String.class)
                .filter(store::has)
                .map(store::load)
                .orElseGet(() -> store.save(fresh, null)));
    search.run.remember(CASE, saved.get().id());
    search(
        search,
        saved.get(),
        change -> saved.set(store.save(change.apply(saved.get()), saved.get())),
        results);
    return saved.get();
  }

  private List<SearchResult> search(Run run, Investigation.Listener listener) {
    if (run.kind().equals(BuildOptionSearch.KIND)) {
      SearchResult result = new BuildOptionSearch(run).search();
      listener.ended(result);
      return List.of(result);
    }
    List<String> planned = run.plan(Plan.class).toolchains();
    var symbols = SymbolCache.of(workspace.folders(), workspace.settings().cacheGibibytes());
    return new Investigation(run, toolchains(planned), symbols, listener).search();
  }

  /**
   * The failure that is read from the output is linked to it, but may lack what the search learned.
   */
  private Case withOutput(Case subject, Investigation.Seen seen) {
    Case read = new Intake(workspace).add(subject, List.of(seen.output()), Progress.NONE);
    Failure known = seen.failure();
    Failure failure =
        read.analysis().failures().stream()
            .findFirst()
            .filter(
                printed ->
                    known.kind() != Failure.Kind.WRONG_CODE
                        && printed.frames().size() >= known.frames().size())
            .map(
                printed ->
                    printed.toBuilder()
                        .kind(known.kind())
                        .message(known.message())
                        .details(known.details()))
            .orElseGet(() -> ModelTree.without(known, Span.class::isInstance).toBuilder())
            .kind(known.kind() == Failure.Kind.CRASH ? Failure.Kind.COMPILER_CRASH : known.kind())
            .tool(
                new Tool(
                    seen.toolchain().compiler().program(),
                    seen.toolchain().version(),
                    null,
                    seen.target()))
            .build();
    Analysis analysis = Triage.refresh(read.analysis().withFailures(List.of(failure)));
    return CaseTitles.follow(subject, read.withAnalysis(analysis));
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
