package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Program;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Start;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.probing.ResultBuilder;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.bisect.reproduce.RecipeSearch.Trial;
import dev.inquest.bisect.reproduce.Wanted.Fit;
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
  private final IssueResult verdicts;
  private final Trials trials;
  private final Wanted wanted;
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
    trials =
        new Trials(
            prober,
            toolchains,
            edited == null ? issue.recipes() : List.of(edited),
            options.sandboxed());
    wanted = new Wanted(issue.complaint(), issue.traces(), issue.version());
    recipes = new RecipeSearch(trials, wanted);
    downloads = new CompilerDownloads(fetcher, run, listener::mayFetch);
    verdicts = new IssueResult(run, issue, trials, downloads, listener);
  }

  /** Empty until a search has ended in which the issue's failure was seen. */
  public static Optional<Found> found(Run run) {
    return run.recall(FOUND, Found.class);
  }

  /** The installed versions that a recipe would run on, oldest first. */
  public static List<Toolchain> versions(Toolchains toolchains, IssueRecipe recipe) {
    return Trials.versions(toolchains.of(Trials.compiler(recipe)).stream(), recipe);
  }

  public SearchResult search() {
    try {
      return trials.recipes().isEmpty()
          ? verdicts.noCode()
          : issue.complaint() == Complaint.WRONG_CODE ? tryAsProgram() : tryRecipes();
    } catch (CancellationException _) {
      return new ResultBuilder(run, Space.TOOLCHAINS).end(Outcome.STOPPED);
    }
  }

  private SearchResult tryRecipes() {
    IssueRecipe first = trials.recipes().getFirst();
    run.report("Trying the issue's code", -1);
    var soFar = new ConcurrentHashMap<Toolchain, VersionOutcome>();
    verdicts.show(first, soFar);
    recipes.tryInstalled(
        trial -> {
          soFar.put(
              trial.row().toolchain(),
              wanted.fit(trial.row()) == Fit.OTHER
                  ? wanted.judged(trial.row(), null)
                  : trial.row());
          verdicts.show(trial.recipe(), soFar);
        });
    fetchLikely(() -> recipes.best(Fit.NOT_CONTRADICTED).isPresent(), recipes::tryOn);
    Optional<Trial> found = recipes.best(options.adopt() ? Fit.OTHER : Fit.OTHER_SYMPTOM);
    if (found.isPresent()) {
      return reproduced(smallest(recipes.withSoundGuesses(found.get())), List.of());
    }
    return recipes
        .best(Fit.OTHER)
        .map(Trial::recipe)
        .or(recipes::likeliest)
        .map(recipe -> verdicts.notReproduced(new Table(trials, wanted, recipe, null)))
        .orElseGet(verdicts::noCompiler);
  }

  private SearchResult tryAsProgram() {
    verdicts.show(trials.recipes().getFirst(), Map.of());
    var tries = new WrongCodeTries(trials, wanted, runPlan());
    tries.tryInstalled();
    fetchLikely(tries::hasAnswer, tries::tryOn);
    WrongCodeTries.Tried best = tries.best().orElse(null);
    if (best == null) {
      return verdicts.noCompiler();
    }
    IssueRecipe recipe = best.recipe();
    return switch (best.start()) {
      case Start.Fails fails -> {
        trials.judgeAsProgram(recipe, fails.versions());
        yield reproduced(new Table(trials, wanted, recipe, fails.row()), fails.remarks());
      }
      case Start.Ends ends -> verdicts.ofProgram(recipe, ends);
    };
  }

  private RunPlan runPlan() {
    return new RunPlan(
        new Program(List.of(), null, null, options.sandboxed(), List.of()), null, null);
  }

  /** When nothing installed fails, the releases that are likeliest to. */
  private void fetchLikely(BooleanSupplier found, Consumer<Toolchain> trying) {
    if (!options.fetch() || found.getAsBoolean()) {
      return;
    }
    IssueRecipe first = trials.recipes().getFirst();
    for (Release release :
        ReleaseSearch.likely(
            downloads.releases(Trials.compiler(first)), issue.version(), trials.versions(first))) {
      Optional<Toolchain> toolchain =
          found.getAsBoolean() ? Optional.empty() : downloads.fetch(release);
      toolchain.ifPresent(trials::add);
      toolchain.ifPresent(trying);
    }
  }

  /**
   * Smaller code, or a plainer command, stands for the first only if it fails on the very same
   * versions.
   */
  private Table smallest(Trial found) {
    var table = new Table(trials, wanted, found.recipe(), found.row());
    return Stream.concat(recipes.smaller(found), recipes.withoutCargo(found))
        .map(trial -> new Table(trials, wanted, trial.recipe(), trial.row()))
        .filter(other -> failing(other).equals(failing(table)))
        .findFirst()
        .orElse(table);
  }

  private static List<String> failing(Table table) {
    return table.rows().stream()
        .filter(VersionOutcome::isBad)
        .map(row -> row.toolchain().version())
        .toList();
  }

  private SearchResult reproduced(Table table, List<Conclusion> remarks) {
    var more = new ArrayList<>(remarks);
    if (options.fetch()) {
      new ReleaseSearch(table, downloads, () -> verdicts.show(table.rows())).narrow();
      verdicts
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
    return verdicts.reproduced(table, anchor, more);
  }
}
