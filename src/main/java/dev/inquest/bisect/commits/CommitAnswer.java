package dev.inquest.bisect.commits;

import dev.inquest.bisect.Adoption;
import dev.inquest.history.CommitGraph;
import dev.inquest.history.GitRepository;
import dev.inquest.history.Patch;
import dev.inquest.history.PullRequests;
import dev.inquest.model.Commit;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.commits.Range;
import dev.inquest.model.commits.Recipe;
import dev.inquest.model.search.CommitConclusion;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps what a search has established, and makes its result and files. */
final class CommitAnswer {
  /** More candidates than this are listed by hash alone. */
  private static final int DESCRIBED = 200;

  private final CommitRun run;
  private final Range range;
  private final GitRepository repository;
  private final Confirmation confirmation;

  /** The whole range, then the inside of each merge that was entered. */
  private final List<Candidates> levels = new ArrayList<>();

  private Ends.@Nullable Pair ends;
  private int depth;

  /** The last candidates, newest first; empty until no probe is left. */
  private List<Commit> commits = List.of();

  CommitAnswer(CommitRun run, GitRepository repository, Confirmation confirmation) {
    this.run = run;
    this.repository = repository;
    this.confirmation = confirmation;
    range = run.plan.range();
  }

  void clear() {
    levels.clear();
    commits = List.of();
  }

  void begin(Ends.Pair pair) {
    ends = pair;
  }

  void descend() {
    depth = levels.size();
  }

  void update(Candidates candidates) {
    levels.subList(depth, levels.size()).clear();
    levels.add(candidates);
  }

  void settle() {
    String old = Objects.requireNonNull(ends).old();
    var whole =
        CommitGraph.between(repository, old, range.newEnd(), CommitGraph.Follow.ALL_PARENTS);
    commits =
        deepest().hashes().stream()
            .limit(DESCRIBED)
            .map(hash -> PullRequests.describe(repository, whole, hash))
            .toList();
  }

  /** A merge is still the answer when its own commits cannot be told apart. */
  private Candidates deepest() {
    return levels.reversed().stream().filter(this::isSingle).findFirst().orElse(levels.getFirst());
  }

  private boolean isSingle(Candidates candidates) {
    return candidates.count() == 1 && !reachesShallowEnd(candidates);
  }

  private boolean reachesShallowEnd(Candidates candidates) {
    return !Collections.disjoint(repository.shallowCommits(), candidates.hashes());
  }

  Optional<CommitConclusion.Culprit> provisional() {
    return commits.isEmpty() || !isSingle(deepest())
        ? Optional.empty()
        : Optional.of(new CommitConclusion.Culprit(commits.getFirst(), range.findFix(), true));
  }

  /**
   * The verdicts that the answer rests on: those of the culprit and its parents, or those at the
   * edges of the candidates and one of the skips between them.
   */
  Map<String, Verdict> claims() {
    Candidates found = deepest();
    var left = new LinkedHashSet<>(found.hashes());
    var claims = new LinkedHashMap<>(Map.of(left.getFirst(), range.newVerdict()));
    for (String hash : left) {
      int followed = found.graph.parentCount(found.graph.indexOf(hash));
      for (String parent : repository.parents(hash).subList(0, followed)) {
        boolean probed =
            run.result(parent).filter(r -> r.verdict() == range.oldVerdict()).isPresent();
        if (!left.contains(parent) && (probed || left.size() == 1)) {
          claims.put(parent, range.oldVerdict());
        }
      }
    }
    skips(found).stream()
        .filter(skip -> !isCutShort(skip.judgement()))
        .findFirst()
        .ifPresent(skip -> claims.put(skip.point(), Verdict.SKIP));
    return claims;
  }

  private static boolean isCutShort(Judgement skip) {
    return skip.outcome() == Judgement.Outcome.TIMED_OUT
        || skip.outcome() == Judgement.Outcome.KILLED;
  }

  private List<ProbeResult> skips(Candidates found) {
    return found.hashes().stream()
        .flatMap(hash -> run.result(hash).stream())
        .filter(result -> result.verdict() == Verdict.SKIP)
        .toList();
  }

  SearchResult answer() {
    Candidates found = deepest();
    Commit first = commits.getFirst();
    var artifacts = new ArrayList<>(List.of(replayLog()));
    var conclusions = new ArrayList<Conclusion>();
    Optional<String> dissent = confirmation.dissent(claims());
    if (dissent.isPresent()) {
      conclusions.add(new CommitConclusion.Misfit(repository.commit(dissent.get())));
      List<String> all =
          new Candidates(levels.getFirst().graph, range.newVerdict(), List.of()).hashes();
      return result(Outcome.AMBIGUOUS, conclusions, null, all, List.of(), artifacts);
    }
    boolean single = isSingle(found);
    conclusions.addAll(single ? found(first) : List.of(ambiguous(found, first)));
    WrongCodeBuilds.seen(run).ifPresent(conclusions::add);
    conclusions.addAll(confirmation.troubles());
    found.contradictions(run.results()).stream()
        .limit(1)
        .forEach(
            odd -> conclusions.add(new CommitConclusion.Misfit(repository.commit(odd.point()))));
    if (!single) {
      return result(Outcome.AMBIGUOUS, conclusions, null, found.hashes(), commits, artifacts);
    }
    String diff = Patch.of(repository, first.hash());
    artifacts.addFirst(
        save(Artifact.Role.DIFF, "The diff of " + first.shortHash(), "culprit.diff", diff));
    return result(Outcome.FOUND, conclusions, first.hash(), List.of(), commits, artifacts);
  }

  private List<Conclusion> found(Commit culprit) {
    CommitConclusion extent = confirmation.extent(claims());
    boolean provisional = extent instanceof CommitConclusion.Unconfirmed;
    boolean root = repository.parents(culprit.hash()).isEmpty();
    var conclusions = new ArrayList<Conclusion>();
    conclusions.add(new CommitConclusion.Culprit(culprit, range.findFix(), provisional));
    conclusions.add(root ? new CommitConclusion.RootCommit() : extent);
    if (!levels.getLast().equals(deepest())) {
      conclusions.add(new CommitConclusion.InsideMerge(levels.getLast().count()));
    }
    return conclusions;
  }

  private Conclusion ambiguous(Candidates found, Commit first) {
    if (reachesShallowEnd(found)) {
      return new CommitConclusion.ShallowEnd(first, range.findFix());
    }
    List<ProbeResult> skips = skips(found);
    ProbeResult example =
        skips.stream()
            .filter(skip -> skip.judgement().outcome() == Judgement.Outcome.OTHER_FAILURE)
            .findFirst()
            .orElse(skips.getFirst());
    return new CommitConclusion.Hidden(
        first,
        range.findFix(),
        example.withoutFailure().judgement(),
        found.count(),
        found.count() - 1 - skips.size());
  }

  SearchResult wrongEnd(ProbeResult end) {
    boolean bad = end.point().equals(range.bad());
    Conclusion wrong =
        new CommitConclusion.WrongEnd(
            repository.commit(end.point()), bad, end.withoutFailure().judgement());
    if (!bad) {
      return stopped(wrong);
    }
    Conclusion conclusions =
        Optional.ofNullable(run.plan.crash().wanted())
            .filter(_ -> !run.has(Extra.ADOPT))
            .flatMap(reported -> Adoption.offer(reported, end.judgement()))
            .orElse(wrong);
    return notReproduced(conclusions);
  }

  SearchResult notReproduced(Conclusion why) {
    return result(Outcome.NOT_REPRODUCED, List.of(why), null, List.of(), List.of(), List.of());
  }

  SearchResult stopped(Conclusion cause) {
    var conclusions = new ArrayList<>(List.of(cause));
    var artifacts = new ArrayList<Artifact>();
    if (!levels.isEmpty()) {
      conclusions.add(
          provisional()
              .map(Conclusion.class::cast)
              .orElse(new CommitConclusion.CommitsLeft(levels.getLast().count())));
      try {
        artifacts.add(replayLog());
      } catch (UserError _) {
        // The disk may be full, and that is then the cause to report.
      }
    }
    return result(Outcome.STOPPED, conclusions, null, List.of(), commits, artifacts);
  }

  private Artifact replayLog() {
    String log = ReplayLog.of(range, Objects.requireNonNull(ends), levels, repository);
    return save(Artifact.Role.LOG, "A log for git bisect replay", "bisect.log", log);
  }

  private Artifact save(Artifact.Role role, String title, String name, String text) {
    Path file = run.run.folder().resolve(name);
    AtomicFiles.save(file, text);
    return new Artifact(role, title, file.toString());
  }

  private SearchResult result(
      Outcome outcome,
      List<Conclusion> conclusions,
      @Nullable String culprit,
      List<String> candidates,
      List<Commit> described,
      List<Artifact> artifacts) {
    Recipe recipe = run.plan.recipe();
    var how =
        new CommitConclusion.Searched(range.good(), range.bad(), recipe.build(), recipe.test());
    return new SearchResult(
        run.run.id(),
        Space.COMMITS,
        outcome,
        Stream.concat(conclusions.stream(), Stream.of(how)).toList(),
        culprit,
        candidates,
        List.of(),
        null,
        run.run.probes(Space.COMMITS),
        described,
        null,
        artifacts);
  }
}
