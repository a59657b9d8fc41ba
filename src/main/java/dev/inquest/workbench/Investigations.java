package dev.inquest.workbench;

import dev.inquest.bisect.Adoption;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.bisect.compiler.Investigation;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.reduce.ReductionLog;
import dev.inquest.cases.CaseMerge;
import dev.inquest.cases.CaseStore;
import dev.inquest.cases.ModelTree;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Span;
import dev.inquest.model.Tool;
import dev.inquest.model.search.InputSize;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.triage.Triage;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Starts and resumes the searches on a compiler, and puts their results in a case. */
public final class Investigations {
  private static final String CASE = "case";

  private final Workspace workspace;
  private final InstalledCompilers compilers;

  public Investigations(InstalledCompilers compilers) {
    this.compilers = compilers;
    workspace = compilers.workspace;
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

  /** Starts all four searches on the command that {@code tried} ran. */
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

  /** Makes the search look for the failure seen here, if that differs from the reported one. */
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
    var trail = new ReductionLog(workspace.folders().runs().resolve(id));
    return new Shrinking(trail.sizes(), trail.tail(16_000));
  }

  /** Goes on with a search until it ends or is stopped. */
  public List<SearchResult> search(Search search) {
    return search(search.run, _ -> {});
  }

  /** The same, and as each step ends, {@code changes} gets a function that updates the case. */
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
    return new Investigation(run, compilers.toolchains(planned), symbols, listener).search();
  }

  /**
   * Adds the compiler's output to the case. The failure parsed from it has spans, so it is used
   * unless the search learned more, such as a debugger's stack.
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
}
