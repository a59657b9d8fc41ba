package dev.inquest.bisect.commits;

import dev.inquest.bisect.Run;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.GitRepository;
import dev.inquest.history.Patch;
import dev.inquest.history.PullRequests;
import dev.inquest.model.Commit;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps what a search has established, and puts it into words and files. */
final class CommitAnswer {
  /** More candidates than this are listed by hash alone. */
  private static final int DESCRIBED = 200;

  private final Run run;
  private final CommitPlan plan;
  private final GitRepository repository;

  /** The whole range, then the inside of each merge that was entered. */
  private final List<Candidates> levels = new ArrayList<>();

  private Ends.@Nullable Pair ends;
  private int depth;

  CommitAnswer(Run run, CommitPlan plan, GitRepository repository) {
    this.run = run;
    this.plan = plan;
    this.repository = repository;
  }

  void begin(Ends.Pair pair) {
    ends = pair;
    levels.clear();
  }

  void descend() {
    depth = levels.size();
  }

  void update(Candidates candidates) {
    levels.subList(depth, levels.size()).clear();
    levels.add(candidates);
  }

  /** A merge is still the answer when its own commits cannot be told apart. */
  private Candidates deepest() {
    return levels.reversed().stream().filter(this::isSettled).findFirst().orElse(levels.getFirst());
  }

  private boolean isSettled(Candidates candidates) {
    return candidates.count() == 1 && !reachesShallowEnd(candidates);
  }

  private boolean reachesShallowEnd(Candidates candidates) {
    return !Collections.disjoint(repository.shallowCommits(), candidates.hashes());
  }

  /** The culprit and then its parents; empty when there is no culprit. */
  List<String> proof() {
    Candidates found = deepest();
    var proof = new ArrayList<String>();
    if (isSettled(found)) {
      proof.add(found.hashes().getFirst());
      proof.addAll(
          repository.parents(proof.getFirst()).subList(0, found.graph.parentCount(found.tip())));
    }
    return proof;
  }

  SearchResult answer() {
    Candidates found = deepest();
    List<String> hashes = found.hashes();
    CommitGraph whole =
        CommitGraph.between(
            repository,
            Objects.requireNonNull(ends).old(),
            plan.range().newEnd(),
            CommitGraph.Follow.ALL_PARENTS);
    List<Commit> commits =
        hashes.stream()
            .limit(DESCRIBED)
            .map(hash -> PullRequests.describe(repository, whole, hash))
            .toList();
    Commit first = commits.getFirst();
    var artifacts = new ArrayList<>(List.of(replayLog()));
    if (!isSettled(found)) {
      return result(
          Outcome.AMBIGUOUS,
          ambiguous(found, first) + caveats(found),
          null,
          hashes,
          commits,
          artifacts);
    }
    artifacts.addFirst(
        save(
            Artifact.Role.DIFF,
            "The diff of " + first.shortHash(),
            "culprit.diff",
            Patch.of(repository, first.hash())));
    return result(
        Outcome.FOUND, found(first) + caveats(found), first.hash(), List.of(), commits, artifacts);
  }

  SearchResult unfinished(Outcome outcome, String cause) {
    var artifacts = new ArrayList<Artifact>();
    try {
      if (!levels.isEmpty()) {
        artifacts.add(replayLog());
      }
    } catch (UserError _) {
      // The disk may be full, and that is then the cause to report.
    }
    String left = levels.isEmpty() ? "" : " " + levels.getLast().count() + " commits were left.";
    String summary = cause + (cause.matches("(?s).*[.?]") ? "" : ".") + left;
    return result(outcome, summary, null, List.of(), List.of(), artifacts);
  }

  private String found(Commit commit) {
    var text = new StringBuilder(plan.range().findFix() ? "Fixed by " : "The first bad commit is ");
    text.append(commit.shortHash()).append(", “").append(commit.subject()).append('”');
    if (commit.pullRequest() != null && !commit.subject().contains("#" + commit.pullRequest())) {
      text.append(", from pull request ").append(commit.pullRequest());
    }
    text.append('.');
    if (!levels.getLast().equals(deepest())) {
      text.append(" Inside this merge, ")
          .append(levels.getLast().count())
          .append(" commits could not be told apart.");
    }
    if (repository.parents(commit.hash()).isEmpty()) {
      text.append(" It is the first commit of the history.");
    } else if (Extra.CONFIRM.isOn(run)) {
      text.append(" Clean builds of it and its parent confirm this.");
    }
    return text.toString();
  }

  private String ambiguous(Candidates found, Commit first) {
    String start =
        (plan.range().findFix() ? "The failure is gone at " : "The failure first shows at ")
            + first.shortHash();
    if (reachesShallowEnd(found)) {
      return start
          + ", but the history of this shallow clone ends there. git fetch --unshallow brings the"
          + " rest.";
    }
    List<Judgement> skips =
        found.hashes().stream()
            .flatMap(hash -> run.result(Space.COMMITS, hash).stream())
            .filter(trial -> trial.verdict() == Verdict.SKIP)
            .map(ProbeResult::judgement)
            .toList();
    Judgement other =
        skips.stream()
            .filter(skip -> skip.outcome() == Judgement.Outcome.OTHER_FAILURE)
            .findFirst()
            .orElse(null);
    String why =
        other == null
            ? "the commits before it cannot be judged (" + skips.getFirst().reason()
            : "it fails differently before this commit (" + other.reason();
    int untried = found.count() - 1 - skips.size();
    return start
        + ", but "
        + why
        + "). Any of "
        + found.count()
        + " commits may be the one."
        + (untried == 0
            ? ""
            : " Of these, " + untried + " lie between skipped ones and were not probed.");
  }

  private String caveats(Candidates found) {
    Double confidence = plan.verdicts().confidence();
    String text =
        confidence == null
            ? ""
            : " The test was repeated for a confidence of "
                + BigDecimal.valueOf(confidence).movePointRight(2).toPlainString()
                + "%.";
    return found.contradictions(run.results()).stream()
        .findFirst()
        .map(
            trial ->
                text
                    + " The verdict of "
                    + repository.commit(trial.point()).shortHash()
                    + " does not fit: the test is flaky, or the behaviour changed more than once.")
        .orElse(text);
  }

  private Artifact replayLog() {
    String log = ReplayLog.of(plan.range(), Objects.requireNonNull(ends), levels, repository);
    return save(Artifact.Role.LOG, "A log for git bisect replay", "bisect.log", log);
  }

  private Artifact save(Artifact.Role role, String title, String name, String text) {
    Path file = run.folder().resolve(name);
    AtomicFiles.save(file, text);
    return new Artifact(role, title, file.toString());
  }

  private SearchResult result(
      Outcome outcome,
      String summary,
      @Nullable String culprit,
      List<String> candidates,
      List<Commit> commits,
      List<Artifact> artifacts) {
    return new SearchResult(
        run.id(),
        Space.COMMITS,
        outcome,
        List.of(new Conclusion.Verbatim(summary)),
        culprit,
        candidates,
        List.of(),
        null,
        run.probes(Space.COMMITS),
        commits,
        null,
        artifacts);
  }
}
