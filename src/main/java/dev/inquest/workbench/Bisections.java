package dev.inquest.workbench;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitRun;
import dev.inquest.bisect.commits.CommitSearch;
import dev.inquest.bisect.commits.Plans;
import dev.inquest.bisect.commits.Prebuilt;
import dev.inquest.bisect.commits.WrongCodeBuilds;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.Fetcher;
import dev.inquest.bisect.compiler.toolchain.fetch.ToolchainCache;
import dev.inquest.command.Syntax;
import dev.inquest.history.FileTrees;
import dev.inquest.history.GitRepository;
import dev.inquest.history.Patch;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.commits.Investigated;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Standing;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Suspect;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Host;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, amends and resumes searches over commits. */
public final class Bisections {
  private static final String PROGRAM = "program request";
  private static final int TEXT_KEPT = 8_000;
  private static final int FAILURES_KEPT = 5;

  private final Workspace workspace;

  public Bisections(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A case's failures, beginning with the one at {@code index}, which is looked for. */
  public static List<Failure> failures(Case source, int index) {
    var failures = new ArrayList<>(source.analysis().failures());
    if (failures.isEmpty()) {
      return failures;
    }
    if (index < 0 || index >= failures.size()) {
      throw new UserError(
          "There is no failure " + (index + 1) + "; the crash has " + failures.size());
    }
    failures.addFirst(failures.remove(index));
    return failures;
  }

  /** The failures, report text and earlier results that a case gives to a search's plan. */
  public static CommitPlan.Crash crash(Case source, int index) {
    String text =
        source.inputs().stream().map(Input::text).filter(Objects::nonNull).findFirst().orElse("");
    return new CommitPlan.Crash(
        failures(source, index).stream().limit(FAILURES_KEPT).toList(),
        text.substring(0, Math.min(text.length(), TEXT_KEPT)),
        Investigated.of(source.results()));
  }

  /**
   * The request as it would run, with full hashes and paths and no choice left open.
   *
   * @throws UserError when it cannot work
   */
  public static BisectionRequest preview(BisectionRequest request) {
    return new BisectionRequest(Plans.resolve(request.plan()), request.extras(), request.program());
  }

  /** The likeliest commits of a range, with nothing built. */
  public static List<Suspect> suspects(Range range, CommitPlan.Crash crash, Progress progress) {
    return CommitSearch.suspects(range, crash, progress);
  }

  /** A search that has been checked but not begun. The caller closes it. */
  public Search start(BisectionRequest request) {
    CommitPlan plan = preview(request).plan();
    WrongCodeBuilds.Choices program =
        plan.verdicts().rule() == CommitPlan.Rule.WRONG_CODE ? choices(request.program()) : null;
    var search = new Search(Run.create(workspace.folders(), CommitRun.KIND, plan));
    if (program != null) {
      search.run.remember(PROGRAM, request.program());
      program.giveTo(of(search));
    }
    choose(search, request.extras());
    return search;
  }

  private static WrongCodeBuilds.Choices choices(ProgramRequest asked) {
    String reference = Objects.requireNonNullElse(asked.reference(), "");
    return new WrongCodeBuilds.Choices(
        asked.program(Path.of("").toAbsolutePath()),
        Syntax.of(Host.CURRENT).split(reference),
        asked.expectedOutput());
  }

  /** What a search was asked, with the choices made since. */
  public static BisectionRequest request(Search search) {
    CommitRun run = of(search);
    return new BisectionRequest(
        run.plan(),
        Stream.of(Extra.values()).filter(run::has).collect(Collectors.toSet()),
        search.run.recall(PROGRAM, ProgramRequest.class).orElse(ProgramRequest.USUAL));
  }

  public static void choose(Search search, Set<Extra> extras) {
    if (extras.containsAll(Set.of(Extra.CONFIRM, Extra.NO_CONFIRM))) {
      throw new UserError("Choose either to confirm or not to");
    }
    extras.forEach(of(search)::choose);
  }

  /** As {@link Search#peek}, for a search over commits. */
  public Optional<Search> peek(String id) {
    return Search.peek(workspace, id).filter(Search::isOverCommits);
  }

  /** Deletes a run that the user only tried out. */
  public boolean discard(String id) {
    FileTrees.delete(workspace.folders().runs().resolve(id));
    return true;
  }

  /** What a case holds of a run until the run has a result of its own. */
  public static SearchResult interrupted(String id) {
    return new SearchResult(
        id,
        Space.COMMITS,
        SearchResult.Outcome.STOPPED,
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        List.of());
  }

  /** A commit's diff: the one that a result kept of its culprit, or else the repository's. */
  public String diff(@Nullable SearchResult result, @Nullable String repository, String hash) {
    Optional<String> kept =
        result != null && hash.equals(result.culprit())
            ? artifact(result, Artifact.Role.DIFF)
            : Optional.empty();
    if (kept.isPresent()) {
      return kept.get();
    }
    if (repository != null && Files.isDirectory(Path.of(repository))) {
      try (var git = GitRepository.find(Path.of(repository)).orElse(null)) {
        if (git != null && git.lookUp(hash).filter(hash::equals).isPresent()) {
          return Patch.of(git, hash);
        }
      }
    }
    return "[The repository with this commit is not on this machine.]";
  }

  /** Probes only the bad end, to show whether the plan works. The search will not repeat it. */
  public ProbeResult tryOnce(Search search) {
    return CommitSearch.tryOnce(of(search), symbols());
  }

  /** Goes on until there is an answer, or the search is stopped or {@link #needsMending}. */
  public SearchResult search(Search search, Consumer<Standing> watcher) {
    var places = new ArrayList<>(workspace.settings().toolchains());
    ToolchainCache.of(workspace.folders(), workspace.settings())
        .list()
        .forEach(entry -> places.add(entry.programs().toString()));
    var prebuilt =
        new Prebuilt(
            Toolchains.installed(places), Fetcher.of(workspace.folders(), workspace.settings()));
    return CommitSearch.search(of(search), symbols(), prebuilt, watcher);
  }

  /** The state of a search that is not running. This ranks the range again. */
  public static Optional<Standing> standing(Search search, Progress progress) {
    return CommitSearch.standing(of(search), progress);
  }

  /** Whether it stopped by itself, for a cause that the user can mend before resuming. */
  public static boolean needsMending(SearchResult result) {
    return result.outcome() == SearchResult.Outcome.STOPPED
        && result.conclusion(CommitConclusion.Interrupted.class).isEmpty();
  }

  /** The option with which resuming the search would get further, if any. */
  public static Optional<Extra> worthOffering(Search search, SearchResult result) {
    if (result.conclusion(Conclusion.Unmatched.class).isPresent()) {
      return Optional.of(Extra.ADOPT);
    } else if (isHeldUpByErrors(result) && !of(search).errorsPass()) {
      return Optional.of(Extra.ERRORS_PASS);
    } else if (result.isProvisional() && result.outcome() == SearchResult.Outcome.STOPPED) {
      return Optional.of(Extra.NO_CONFIRM);
    } else if (result.isProvisional() && !of(search).confirms()) {
      return Optional.of(Extra.CONFIRM);
    }
    return result
        .conclusion(CommitConclusion.Hidden.class)
        .filter(hidden -> hidden.unprobed() > 0)
        .map(_ -> Extra.TRY_ALL);
  }

  private static boolean isHeldUpByErrors(SearchResult result) {
    return result.conclusions().stream()
        .map(
            conclusion ->
                switch (conclusion) {
                  case CommitConclusion.WrongEnd end when !end.badEnd() ->
                      end.judgement().outcome();
                  case CommitConclusion.Hidden hidden -> hidden.skip().outcome();
                  default -> Judgement.Outcome.PASSED;
                })
        .anyMatch(Judgement.Outcome.ERROR::equals);
  }

  /** Gives a commit a verdict by hand. */
  public static void mark(Search search, String revision, Verdict verdict) {
    of(search).mark(revision, verdict);
  }

  /** Takes back a commit's verdicts. */
  public static void undo(Search search, String revision) {
    of(search).undo(revision);
  }

  /** The text of a file that a search made, unless its run has been deleted. */
  private Optional<String> artifact(SearchResult result, Artifact.Role role) {
    return result.artifacts().stream()
        .filter(artifact -> artifact.role() == role)
        .map(artifact -> Path.of(artifact.path()).normalize())
        .filter(file -> file.startsWith(workspace.folders().data()) && Files.isRegularFile(file))
        .findFirst()
        .map(
            file -> {
              try {
                return Files.readString(file);
              } catch (IOException e) {
                throw UserError.cannot("read " + file, e);
              }
            });
  }

  /** Writes the log that {@code git bisect replay} reads; false when no search had begun. */
  public boolean exportLog(SearchResult result, Path file) {
    Optional<String> log = artifact(result, Artifact.Role.LOG);
    log.ifPresent(text -> AtomicFiles.save(file, text));
    return log.isPresent();
  }

  private static CommitRun of(Search search) {
    return new CommitRun(search.run);
  }

  private SymbolCache symbols() {
    return SymbolCache.of(workspace.folders(), workspace.settings().cacheGibibytes());
  }
}
