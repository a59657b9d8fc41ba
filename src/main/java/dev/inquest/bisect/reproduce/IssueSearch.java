package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Adoption;
import dev.inquest.bisect.Program;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Start;
import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Answer;
import dev.inquest.bisect.compiler.probing.Prober;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.Release;
import dev.inquest.bisect.compiler.versions.Releases;
import dev.inquest.bisect.compiler.versions.Row;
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
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.IssueVerdict.Result;
import dev.inquest.model.search.IssueVerdict.Status;
import dev.inquest.model.search.IssueVerdict.Version;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.Tried;
import dev.inquest.model.search.VersionRange;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes one issue from its recipes to its verdict. */
public final class IssueSearch {
  private static final String FOUND = "what fails";

  /** What compilers say of a header, module or crate that the issue does not hold. */
  private static final Pattern NOT_ALL_THERE =
      Pattern.compile(
          "can't find crate|unresolved import `(?!std|core)|file not found for module|\\.h\\w*(?:'"
              + " file not found|: No such file)|no matching package");

  /** The compilation that shows the issue's failure, for other searches to go on from. */
  public record Found(
      Compilation compilation, @Nullable Failure failure, @Nullable RunPlan wrongCode) {}

  private final Run run;
  private final Issue issue;
  private final IssuePlan.Options options;
  private final IssueListener listener;
  private final Trials trials;
  private final Wanted wanted;
  private final RecipeSearch recipes;
  private final Downloads downloads;

  public IssueSearch(
      Run run,
      IssuePlan plan,
      Issue issue,
      Toolchains toolchains,
      Fetcher fetcher,
      IssueListener listener) {
    this.run = run;
    this.issue = issue;
    this.listener = listener;
    options = plan.options();
    Integer seconds = options.probeSeconds();
    var prober =
        new Prober(run, options.jobs(), seconds == null ? null : Duration.ofSeconds(seconds));
    // Code that fits in an issue compiles at once.
    prober.calibrate(0);
    IssueRecipe edited = plan.edited();
    trials =
        new Trials(
            prober,
            toolchains,
            edited == null ? issue.recipes() : List.of(edited),
            options.sandboxed());
    wanted = new Wanted(issue.complaint(), issue.traces(), issue.version());
    recipes = new RecipeSearch(trials, wanted);
    downloads = new Downloads(fetcher, run, listener::mayFetch);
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
          ? untried(Status.NO_REPRODUCER).end(Outcome.NOT_REPRODUCED)
          : issue.complaint() == Complaint.WRONG_CODE ? tryAsProgram() : tryRecipes();
    } catch (CancellationException _) {
      return new Answer(run, Space.TOOLCHAINS).end(Outcome.STOPPED);
    }
  }

  private SearchResult tryRecipes() {
    IssueRecipe first = trials.recipes().getFirst();
    run.report("Trying the issue's code", -1);
    var soFar = new ConcurrentHashMap<Toolchain, Row>();
    show(first, soFar);
    recipes.tryInstalled(
        trial -> {
          soFar.put(
              trial.row().toolchain(),
              wanted.fit(trial.row()) == Fit.OTHER
                  ? wanted.judged(trial.row(), null)
                  : trial.row());
          show(trial.recipe(), soFar);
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
        .map(recipe -> notReproduced(new Table(trials, wanted, recipe, null)))
        .orElseGet(this::noCompiler);
  }

  private SearchResult tryAsProgram() {
    show(trials.recipes().getFirst(), Map.of());
    var tries = new WrongCodeTries(trials, wanted, runPlan());
    tries.tryInstalled();
    fetchLikely(tries::hasAnswer, tries::tryOn);
    WrongCodeTries.Tried best = tries.best().orElse(null);
    if (best == null) {
      return noCompiler();
    }
    IssueRecipe recipe = best.recipe();
    return switch (best.start()) {
      case Start.Fails fails -> {
        trials.judgeAsProgram(recipe, fails.versions());
        yield reproduced(new Table(trials, wanted, recipe, fails.row()), fails.remarks());
      }
      case Start.Ends ends -> {
        String label = trials.search(recipe).label();
        List<Version> versions =
            trials.versions(recipe).stream()
                .flatMap(
                    one ->
                        run
                            .result(Space.TOOLCHAINS, one.name() + label)
                            .map(probe -> version(one, probe))
                            .stream())
                .toList();
        Answer answer =
            answer(
                recipe,
                ends.compilation(),
                versions,
                best.isAnswer() ? Status.UNDEFINED_BEHAVIOUR : Status.NOT_REPRODUCED,
                null);
        ends.conclusions().stream().filter(one -> !(one instanceof Tried)).forEach(answer::add);
        yield withProblems(answer.probes(ends.probes()))
            .command(ends.compilation())
            .end(ends.outcome());
      }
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

  private SearchResult noCompiler() {
    String program = Trials.compiler(trials.recipes().getFirst()).program();
    return withProblems(untried(Status.NOT_REPRODUCED).remark(Remark.Kind.NOT_INSTALLED, program))
        .end(Outcome.NOT_REPRODUCED);
  }

  /** Smaller code stands for the first only if it fails on the very same versions. */
  private Table smallest(Trial found) {
    var table = new Table(trials, wanted, found.recipe(), found.row());
    return recipes
        .smaller(found)
        .map(trial -> new Table(trials, wanted, trial.recipe(), trial.row()))
        .filter(other -> failing(other).equals(failing(table)))
        .findFirst()
        .orElse(table);
  }

  private static List<Toolchain> failing(Table table) {
    return table.rows().stream().filter(row -> row.probe().isBad()).map(Row::toolchain).toList();
  }

  private SearchResult reproduced(Table table, List<Conclusion> remarks) {
    Row anchor = Objects.requireNonNull(table.anchor());
    if (options.fetch()) {
      new ReleaseSearch(table, downloads, () -> listener.changed(versions(table.rows()))).narrow();
    }
    List<Row> rows = table.rows();
    String reported = issue.traces().isEmpty() ? null : issue.version();
    VersionRange range = Releases.range(rows, reported).orElseThrow();
    Status status = status(rows, range);
    Answer answer = answer(table, rows, status);
    Releases.describe(answer, rows, range);
    if (options.fetch()
        && table.compiler().isRust()
        && range.regressedIn() != null
        && downloads.hasNightlies()) {
      new NightlySearch(table, downloads, table.compiler().series(range.firstBad()))
          .narrow()
          .ifPresent(answer::add);
    }
    remarks.stream()
        .filter(
            one ->
                !(one instanceof Remark remark && remark.kind() == Remark.Kind.OTHER_VERSION_USED))
        .forEach(answer::add);
    List<String> doubtful =
        rows.stream()
            .filter(row -> wanted.isDoubtful(row, anchor))
            .map(row -> row.toolchain().version())
            .toList();
    if (!doubtful.isEmpty()) {
      answer.remark(
          Remark.Kind.MAY_BE_ANOTHER_BUG,
          String.join(", ", doubtful),
          anchor.toolchain().version());
    }
    switch (wanted.fit(anchor)) {
      case NOT_CONTRADICTED -> answer.remark(Remark.Kind.NOT_COMPARABLE);
      case OTHER -> answer.remark(Remark.Kind.ADOPTED);
      default -> {}
    }
    // Further searches run where the failure is most surely the issue's.
    run.remember(
        FOUND,
        issue.complaint() == Complaint.WRONG_CODE
            ? new Found(anchor.compilation(), null, runPlan())
            : new Found(anchor.compilation(), anchor.judgement().failure(), null));
    return withProblems(answer)
        .command(anchor.compilation())
        .end(status == Status.NOT_REPRODUCED ? Outcome.NOT_REPRODUCED : Outcome.FOUND);
  }

  /** The newest version that has what the code needs decides. */
  private static Status status(List<Row> rows, VersionRange range) {
    Row newest =
        rows.reversed().stream()
            .filter(row -> Result.of(row.outcome()) != Result.NOT_APPLICABLE)
            .findFirst()
            .orElseThrow();
    return switch (Result.of(newest.outcome())) {
      case FAILS, OTHER_FAILURE -> Status.REPRODUCES;
      // Versions older than the reporter's show no fix.
      default ->
          range.reported() != null && range.fixedIn() == null && newest.probe().isGood()
              ? Status.NOT_REPRODUCED
              : Status.FIXED;
    };
  }

  private SearchResult notReproduced(Table table) {
    List<Row> rows = table.rows();
    boolean refused =
        rows.stream()
            .allMatch(
                row ->
                    List.of(Result.REJECTS, Result.NOT_APPLICABLE)
                        .contains(Result.of(row.outcome())));
    boolean partial =
        refused
            && (!table.recipe().whole()
                || NOT_ALL_THERE.matcher(rows.getLast().judgement().detail()).find());
    Answer answer = answer(table, rows, partial ? Status.NO_REPRODUCER : Status.NOT_REPRODUCED);
    Failure trace = issue.trace();
    String reported = issue.version();
    if (trace != null) {
      rows.reversed().stream()
          .flatMap(row -> Adoption.offer(trace, row.judgement()).stream())
          .findFirst()
          .ifPresent(answer::add);
    }
    if (!partial
        && reported != null
        && rows.stream()
            .noneMatch(
                row ->
                    table.compiler().series(row.toolchain().version())
                        == table.compiler().series(reported))) {
      answer.remark(Remark.Kind.REPORTED_NOT_TRIED, table.compiler().blamed() + " " + reported);
    }
    if (!partial
        && trace != null
        && !table.compiler().isRust()
        && String.valueOf(trace.message()).matches("(?is).*(?:assert|unreachable).*")) {
      answer.remark(Remark.Kind.MAY_NEED_ASSERTIONS);
    }
    return withProblems(answer).command(rows.getLast().compilation()).end(Outcome.NOT_REPRODUCED);
  }

  private Answer answer(Table table, List<Row> rows, Status status) {
    Failure seen = newestBad(rows).map(row -> row.judgement().failure()).orElse(null);
    return answer(table.recipe(), rows.getLast().compilation(), versions(rows), status, seen)
        .probes(rows.stream().map(Row::probe).toList());
  }

  private static Optional<Row> newestBad(List<Row> rows) {
    return rows.reversed().stream().filter(row -> row.probe().isBad()).findFirst();
  }

  private Answer answer(
      IssueRecipe recipe,
      Compilation compilation,
      List<Version> versions,
      Status status,
      @Nullable Failure seen) {
    listener.changed(versions);
    boolean asSaid = seen == null || issue.complaint() == Complaint.WRONG_CODE;
    var verdict =
        new IssueVerdict(
            status,
            asSaid ? issue.complaint() : Wanted.isHang(seen) ? Complaint.HANG : Complaint.CRASH,
            compilation.compiler().blamed(),
            versions,
            recipe.files().stream()
                .map(file -> new IssueVerdict.Code(file.name(), file.text()))
                .toList(),
            recipe.commands(),
            recipe.guesses(),
            seen == null ? null : seen.pass(),
            issue.links());
    var answer = new Answer(run, Space.TOOLCHAINS).add(verdict);
    compilation
        .copied()
        .forEach(
            file ->
                answer.artifact(
                    SearchResult.Artifact.Role.INPUT, file.word(), Path.of(file.path())));
    return answer;
  }

  private Answer untried(Status status) {
    return new Answer(run, Space.TOOLCHAINS)
        .add(
            new IssueVerdict(
                status,
                issue.complaint(),
                "",
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                issue.links()));
  }

  private Answer withProblems(Answer answer) {
    downloads.problems().forEach(answer::add);
    return answer;
  }

  private synchronized void show(IssueRecipe recipe, Map<Toolchain, Row> rows) {
    listener.changed(
        trials.versions(recipe).stream()
            .map(
                one ->
                    Optional.ofNullable(rows.get(one))
                        .map(IssueSearch::version)
                        .orElse(new Version(one.version(), Result.PENDING, "", 0)))
            .toList());
  }

  private static List<Version> versions(List<Row> rows) {
    return rows.stream().map(IssueSearch::version).toList();
  }

  private static Version version(Row row) {
    return version(row.toolchain(), row.probe());
  }

  private static Version version(Toolchain toolchain, ProbeResult probe) {
    return new Version(
        toolchain.version(),
        Result.of(probe.judgement().outcome()),
        probe.judgement().detail(),
        probe.number());
  }
}
