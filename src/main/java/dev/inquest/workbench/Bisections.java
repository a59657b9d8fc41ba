package dev.inquest.workbench;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitPlan;
import dev.inquest.bisect.commits.CommitSearch;
import dev.inquest.bisect.commits.Extra;
import dev.inquest.bisect.commits.Standing;
import dev.inquest.history.GitRepository;
import dev.inquest.history.Patch;
import dev.inquest.history.PrivateClone;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts, amends and resumes searches over commits. */
public final class Bisections {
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

  /** A case's part of a plan. */
  public static CommitPlan.Crash crash(Case source, int index) {
    String text =
        source.inputs().stream().map(Input::text).filter(Objects::nonNull).findFirst().orElse("");
    return new CommitPlan.Crash(
        failures(source, index).stream().limit(FAILURES_KEPT).toList(),
        text.substring(0, Math.min(text.length(), TEXT_KEPT)));
  }

  /** A run of the plan, which has been checked but not begun. The caller closes it. */
  public Run prepare(CommitPlan plan, Set<Extra> extras) {
    Run run = CommitSearch.prepare(workspace.folders(), plan);
    extras.forEach(extra -> extra.turnOn(run));
    return run;
  }

  /** A run of any search, to be resumed. The caller closes it. */
  public Run open(String id) {
    return Run.open(workspace.folders(), id);
  }

  /** A run to read from; empty when it is not on this machine, or is going on elsewhere. */
  public Optional<Run> peek(String id) {
    return Run.peek(workspace.folders(), id).filter(run -> run.kind().equals(CommitSearch.KIND));
  }

  /** Deletes a run that the user only tried out. */
  public boolean discard(String id) {
    try {
      PrivateClone.delete(workspace.folders().runs().resolve(id));
      return true;
    } catch (IOException e) {
      throw UserError.cannot("delete run " + id, e);
    }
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
    return "[The repository with this commit is not at hand.]";
  }

  /** Goes on with a run until it has an answer or is stopped. */
  public SearchResult search(Run run, Consumer<Standing> watcher) {
    return CommitSearch.search(run, watcher);
  }

  /** What could still be done to firm up a search's answer. */
  public static Set<Extra> worthOffering(Run run, SearchResult result) {
    boolean unprobed =
        result.candidates().stream().anyMatch(hash -> run.result(Space.COMMITS, hash).isEmpty());
    if (result.outcome() == SearchResult.Outcome.FOUND && !Extra.CONFIRM.isOn(run)) {
      return Set.of(Extra.CONFIRM);
    }
    return unprobed && !Extra.TRY_ALL.isOn(run) ? Set.of(Extra.TRY_ALL) : Set.of();
  }

  /** Gives a commit a verdict by hand. */
  public static void mark(Run run, String revision, Verdict verdict) {
    run.overrule(Space.COMMITS, hash(run, revision), Judgement.byHand(verdict));
  }

  /** Takes back a commit's verdicts. */
  public static void undo(Run run, String revision) {
    String hash = hash(run, revision);
    var trials = run.results().stream().filter(trial -> trial.point().startsWith(hash)).toList();
    if (trials.isEmpty()) {
      throw new UserError(revision + " has no verdict in run " + run.id());
    }
    trials.forEach(run::undo);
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

  private static String hash(Run run, String revision) {
    if (!run.kind().equals(CommitSearch.KIND)) {
      throw new UserError("Run " + run.id() + " is not a search over commits");
    }
    var range = run.plan(CommitPlan.class).range();
    try (var repository = GitRepository.open(Path.of(range.repository()))) {
      return repository.resolve(revision.replace(CommitSearch.CLEAN, ""), range.bad());
    }
  }
}
