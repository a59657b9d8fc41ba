package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Program;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BaselineResult;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.bisect.reproduce.IssueMatcher.Fit;
import dev.inquest.bisect.reproduce.RecipeSearch.RecipeRun;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.IssueListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one issue from its recipes to its verdict. */
public final class IssueSearch {
  private static final String FOUND = "what fails";

  /** The compilation that shows the issue's failure, for other searches to go on from. */
  public record Found(
      Compilation compilation, @Nullable Failure failure, @Nullable RunPlan wrongCode) {}

  private final Run run;
  private final Issue issue;
  private final IssuePlan.Options options;
  private final IssueResult result;
  private final RecipeRunner runner;
  private final IssueMatcher matcher;
  private final RecipeSearch recipes;
  private final CompilerDownloads downloads;

  public IssueSearch(
      Run run,
      IssuePlan plan,
      Issue issue,
      Toolchains toolchains,
      Fetcher fetcher,
      IssueListener listener) {
    this.run = run;
    this.issue = issue;
    options = plan.options();
    var prober = Prober.of(run, options.jobs(), options.probeSeconds());
    // Code that fits in an issue compiles at once. A hang that nobody reported is given longer.
    prober.calibrate(issue.complaint() == Complaint.HANG ? 0 : 1.5);
    IssueRecipe edited = plan.edited();
    runner =
        new RecipeRunner(
            prober,
            toolchains,
            edited == null ? issue.recipes() : List.of(edited),
            options.sandboxed());
    matcher = new IssueMatcher(issue.complaint(), issue.traces(), issue.version());
    recipes = new RecipeSearch(runner, matcher);
    downloads = new CompilerDownloads(fetcher, run, listener::mayFetch);
    result = new IssueResult(run, issue, runner, downloads, listener);
  }

  /** Empty until a search has ended in which the issue's failure was seen. */
  public static Optional<Found> found(Run run) {
    return run.recall(FOUND, Found.class);
  }

  /** The installed versions that a recipe would run on, oldest first. */
  public static List<Toolchain> versions(Toolchains toolchains, IssueRecipe recipe) {
    return RecipeRunner.versions(toolchains.of(RecipeRunner.compiler(recipe)).stream(), recipe);
  }

  public SearchResult search() {
    try {
      return runner.recipes().isEmpty()
          ? result.noCode()
          : issue.complaint() == Complaint.WRONG_CODE ? tryAsProgram() : tryRecipes();
    } catch (CancellationException _) {
      return new ResultBuilder(run, Space.TOOLCHAINS).end(Outcome.STOPPED);
    }
  }

  private SearchResult tryRecipes() {
    IssueRecipe first = runner.recipes().getFirst();
    run.report("Trying the issue's code", -1);
    var soFar = new ConcurrentHashMap<Toolchain, VersionOutcome>();
    result.show(first, soFar);
    recipes.tryInstalled(
        tried -> {
          soFar.put(
              tried.row().toolchain(),
              matcher.fit(tried.row()) == Fit.OTHER
                  ? matcher.judged(tried.row(), null)
                  : tried.row());
          result.show(tried.recipe(), soFar);
        });
    fetchLikely(() -> recipes.best(Fit.NOT_CONTRADICTED).isPresent(), recipes::tryOn);
    Optional<RecipeRun> found = recipes.best(options.adopt() ? Fit.OTHER : Fit.OTHER_SYMPTOM);
    if (found.isPresent()) {
      return reproduced(smallest(recipes.withSoundGuesses(found.get())), List.of());
    }
    return recipes
        .best(Fit.OTHER)
        .map(RecipeRun::recipe)
        .or(recipes::likeliest)
        .map(recipe -> result.notReproduced(new VersionTable(runner, matcher, recipe, null)))
        .orElseGet(result::noCompiler);
  }

  private SearchResult tryAsProgram() {
    result.show(runner.recipes().getFirst(), Map.of());
    var tries = new WrongCodeRecipes(runner, matcher, runPlan());
    tries.tryInstalled();
    fetchLikely(tries::hasAnswer, tries::tryOn);
    WrongCodeRecipes.Tried best = tries.best().orElse(null);
    if (best == null) {
      return result.noCompiler();
    }
    IssueRecipe recipe = best.recipe();
    return switch (best.start()) {
      case BaselineResult.Fails fails -> {
        runner.judgeAsProgram(recipe, fails.versions());
        yield reproduced(new VersionTable(runner, matcher, recipe, fails.row()), fails.remarks());
      }
      case BaselineResult.Ends ends -> result.ofProgram(recipe, ends);
    };
  }

  private RunPlan runPlan() {
    return new RunPlan(
        new Program(List.of(), null, null, options.sandboxed(), List.of()), null, null);
  }

  /** If no installed version fails, fetches and tries the releases most likely to. */
  private void fetchLikely(BooleanSupplier found, Consumer<Toolchain> trying) {
    if (!options.fetch() || found.getAsBoolean()) {
      return;
    }
    IssueRecipe first = runner.recipes().getFirst();
    for (Release release :
        ReleaseSearch.likely(
            downloads.releases(RecipeRunner.compiler(first)),
            issue.version(),
            runner.versions(first))) {
      Optional<Toolchain> toolchain =
          found.getAsBoolean() ? Optional.empty() : downloads.fetch(release);
      toolchain.ifPresent(runner::add);
      toolchain.ifPresent(trying);
    }
  }

  /**
   * Prefers smaller code from the thread, or rustc to cargo, if that fails on exactly the same
   * versions.
   */
  private VersionTable smallest(RecipeRun found) {
    var table = new VersionTable(runner, matcher, found.recipe(), found.row());
    return Stream.concat(recipes.smaller(found), recipes.withoutCargo(found))
        .map(tried -> new VersionTable(runner, matcher, tried.recipe(), tried.row()))
        .filter(other -> failing(other).equals(failing(table)))
        .findFirst()
        .orElse(table);
  }

  private static List<String> failing(VersionTable table) {
    return table.rows().stream()
        .filter(VersionOutcome::isBad)
        .map(row -> row.toolchain().version())
        .toList();
  }

  private SearchResult reproduced(VersionTable table, List<Conclusion> remarks) {
    var more = new ArrayList<>(remarks);
    if (options.fetch()) {
      new ReleaseSearch(table, downloads, () -> result.show(table.rows())).narrow();
      result
          .range(table.rows())
          .filter(
              range ->
                  range.regressedIn() != null
                      && table.compiler().isRust()
                      && downloads.hasNightlies())
          .flatMap(
              range ->
                  new NightlySearch(table, downloads, table.compiler().series(range.firstBad()))
                      .narrow())
          .ifPresent(more::addFirst);
    }
    // Further searches run where the failure is most surely the issue's.
    VersionOutcome anchor = Objects.requireNonNull(table.anchor());
    run.remember(
        FOUND,
        issue.complaint() == Complaint.WRONG_CODE
            ? new Found(anchor.compilation(), null, runPlan())
            : new Found(anchor.compilation(), anchor.judgement().failure(), null));
    return result.reproduced(table, anchor, more);
  }
}
