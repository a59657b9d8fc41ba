package dev.inquest.workbench;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.Plan;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.reproduce.IssuePlan;
import dev.inquest.bisect.reproduce.IssueSearch;
import dev.inquest.issue.Issue;
import dev.inquest.issue.IssueRecipe;
import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.IssueListener;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.Sandbox;
import dev.inquest.platform.UserError;
import dev.inquest.report.Choices;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.text.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tries the code of an issue on every version: does it still fail, and since which release? */
public final class Reproductions {
  /**
   * What the user chose.
   *
   * @param fetch whether to offer releases that are not installed; each is still asked about
   * @param withoutSandbox the user's yes, where {@link Sandbox#whyNone} says that there is none
   * @param adopt whether a failure other than the quoted one counts
   */
  public record Request(
      boolean fetch, boolean withoutSandbox, boolean adopt, CompilerRequest.Limits limits) {
    public static final Request USUAL =
        new Request(false, false, false, new CompilerRequest.Limits(null, null, null));
  }

  private static final int HANG_SECONDS = 10;

  private final Workspace workspace;
  private final InstalledCompilers compilers;
  private final Fetcher fetcher;
  private final Map<String, Issue> alreadyRead = new ConcurrentHashMap<>();

  /** {@code more} are programs or folders beyond those of the settings. */
  public Reproductions(Workspace workspace, List<Path> more) {
    this.workspace = workspace;
    compilers = new InstalledCompilers(workspace, more);
    fetcher = Fetcher.of(workspace.folders(), workspace.settings());
  }

  public Investigations investigations() {
    return new Investigations(compilers);
  }

  /** The text of a case that is taken for the issue: the first that is no source or script. */
  public static Optional<Input> textOf(Case subject) {
    return subject.inputs().stream()
        .filter(input -> input.kind() == Input.Kind.TEXT && input.size() <= Issue.SIZE_LIMIT)
        .findFirst();
  }

  /** Its code, with spans into that text, and its likely commands. Nothing is run. */
  public static Optional<Issue> issueOf(Case subject) {
    return textOf(subject)
        .filter(input -> Issue.isText(Intake.document(input)))
        .map(input -> Issue.read(Intake.document(input), quoted(subject, input)));
  }

  /** A failure that a search has added to the case is not one that the issue quotes. */
  private static Analysis quoted(Case subject, Input text) {
    return subject
        .analysis()
        .withFailures(
            subject.analysis().failures().stream()
                .filter(one -> one.span() != null && one.span().input().equals(text.name()))
                .toList());
  }

  /** The installed versions that a recipe would run on, oldest first. */
  public List<IssueVerdict.Version> versionsFor(IssueRecipe recipe) {
    return IssueSearch.versions(compilers.toolchains(), recipe).stream()
        .map(one -> new IssueVerdict.Version(one.version(), IssueVerdict.Result.PENDING, "", 0))
        .toList();
  }

  /** What to install so that more versions can be fetched; empty if they can be. */
  public Optional<String> whyNoFetching(IssueRecipe recipe) {
    return fetcher.whyNot(Compiler.named(recipe.command().program()).orElseThrow());
  }

  /**
   * A search that has not begun. The caller closes it.
   *
   * @param edited from {@link IssueRecipe#edited}, in place of the issue's own code and commands
   * @throws Sandbox.Unavailable when there is none and the user has not agreed to do without
   */
  public Search start(Case subject, @Nullable IssueRecipe edited, Request request) {
    Input input =
        textOf(subject).orElseThrow(() -> new UserError("This case holds no issue's text"));
    Document document = Intake.document(input);
    return start(document, Issue.read(document, quoted(subject, input)), edited, options(request));
  }

  Search start(
      Document document, Issue issue, @Nullable IssueRecipe edited, IssuePlan.Options options) {
    var plan = new IssuePlan(document.name(), document.text(0, document.size()), edited, options);
    var search = new Search(Run.create(workspace.folders(), IssuePlan.KIND, plan));
    alreadyRead.put(search.id(), issue);
    return search;
  }

  IssuePlan.Options options(Request request) {
    Optional<String> whyNone = Sandbox.whyNone();
    if (whyNone.isPresent() && !request.withoutSandbox()) {
      throw new Sandbox.Unavailable(whyNone.get());
    }
    Plan.Limits limits = request.limits().resolved(List.of());
    return new IssuePlan.Options(
        compilers.added(),
        limits.jobs(),
        limits.probeSeconds(),
        whyNone.isEmpty(),
        request.fetch(),
        request.adopt());
  }

  public static boolean owns(Search search) {
    return search.run.kind().equals(IssuePlan.KIND);
  }

  /**
   * Goes on with a search until it ends or is stopped. The result, which holds an {@link
   * IssueVerdict} unless it was stopped, is for {@link Case#withResult}.
   */
  public SearchResult search(Search search, IssueListener listener) {
    IssuePlan plan = search.run.plan(IssuePlan.class);
    Issue known = alreadyRead.remove(search.id());
    return new IssueSearch(
            search.run,
            plan,
            known != null ? known : plan.issue(),
            compilers.toolchains(plan.options().toolchains()),
            fetcher,
            listener)
        .search();
  }

  /** Ready to post, with the pass and the reduced input if the case has gone on to find them. */
  public static String comment(Workspace workspace, Case subject) {
    return new Exports(subject, Choices.SAFE, workspace.folders()).report(Trackers.COMMENT).text();
  }

  /**
   * Whether the search saw the issue's failure, so that {@link #investigation} can go on from it.
   */
  public static boolean hasFailure(Search reproduced) {
    return IssueSearch.found(reproduced.run).isPresent();
  }

  /**
   * The further searches, on the failing version nearest the reporter's, for {@link
   * Investigations#start}.
   */
  public CompilerPreview investigation(
      Search reproduced, List<Space> steps, CompilerRequest.Limits limits) {
    IssueSearch.Found found =
        IssueSearch.found(reproduced.run)
            .orElseThrow(
                () ->
                    new UserError(
                        "The issue's failure was not seen here, so there is nothing to search"));
    // The first run of a hang would otherwise be given a minute.
    boolean hangs = Exits.isHang(found.failure());
    var chosen =
        new CompilerRequest.Limits(
            limits.jobs(),
            hangs && limits.probeSeconds() == null
                ? Integer.valueOf(HANG_SECONDS)
                : limits.probeSeconds(),
            limits.reducerSeconds(),
            limits.cvise());
    var plan =
        new Plan(
            found.compilation(),
            steps,
            found.failure(),
            null,
            null,
            compilers.added(),
            List.of(),
            chosen.resolved(steps),
            found.wrongCode());
    return new CompilerPreview(
        plan,
        found.compilation().toolchain(),
        List.of(found.compilation().invocation()),
        List.of(),
        null);
  }
}
