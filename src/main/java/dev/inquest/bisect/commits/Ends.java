package dev.inquest.bisect.commits;

import dev.inquest.bisect.Jobs;
import dev.inquest.history.GitRepository;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.commits.Range;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the ends that the user gave, and looks for an older one if none is given or it is no
 * ancestor.
 */
final class Ends {
  private static final int FIRST_STEP_BACK = 16;
  private static final int STEP_GROWTH = 4;

  /** After so many probes with none good, the test may be one that fails everywhere. */
  private static final int PROBES_TO_DOUBT = 4;

  /** {@code old} is an ancestor of {@code recent}; null when the history has no such commit. */
  record Pair(@Nullable String old, String recent) {}

  /** An end does not behave as the user said. */
  static final class Wrong extends RuntimeException {
    final transient ProbeResult result;

    Wrong(ProbeResult result) {
      this.result = result;
    }
  }

  private final CommitRun run;
  private final CommitPlan plan;
  private final Range range;
  private final GitRepository repository;
  private final Jobs<String, ProbeResult> jobs;

  Ends(CommitRun run, GitRepository repository, Jobs<String, ProbeResult> jobs) {
    this.run = run;
    this.repository = repository;
    this.jobs = jobs;
    plan = run.plan;
    range = plan.range();
  }

  /** The user's ends, if the one is an ancestor of the other. */
  static @Nullable Pair given(Range range, GitRepository repository) {
    String old = range.oldEnd();
    return old != null && repository.isAncestor(old, range.newEnd())
        ? new Pair(old, range.newEnd())
        : null;
  }

  /**
   * An end that stopped the run is probed again on resuming, as the user may have fixed the cause.
   */
  void forgetWrongVerdicts() {
    run.undo(
        result -> {
          String hash = CommitRun.hash(result.point());
          return (hash.equals(range.bad()) && !result.isBad())
              || (hash.equals(range.good()) && !result.isGood());
        });
  }

  /**
   * The good end is far from the likely commits, so going there and back costs two builds of nearly
   * everything. It waits until there is a reason to doubt it, unless there is a job to spare.
   */
  void check(boolean inLine) {
    boolean learnsFromBadEnd =
        plan.verdicts().confidence() != null
            || plan.verdicts().rule() == Rule.WRONG_CODE
            || (plan.verdicts().rule() == Rule.SIGNATURE
                && (plan.crash().failures().isEmpty() || run.has(Extra.ADOPT)));
    boolean checks = plan.verdicts().checkEnds() && !Prebuilt.showedTheFailure(run);
    String good = checks && (plan.jobs() > 1 || !inLine) ? range.good() : null;
    if (good != null && !learnsFromBadEnd && plan.jobs() > 1) {
      jobs.probeAll(List.of(range.bad(), good), point -> run.result(point).isEmpty());
    }
    if (learnsFromBadEnd || checks) {
      check(range.bad());
    }
    if (good != null) {
      check(good);
    }
  }

  void checkGoodIfInDoubt() {
    List<ProbeResult> results = run.results();
    String good = range.good();
    if (good != null
        && plan.verdicts().checkEnds()
        && results.size() > PROBES_TO_DOUBT
        && results.stream().noneMatch(ProbeResult::isGood)) {
      check(good);
    }
  }

  /** Probes an end that the answer depends on, even if the user turned off checking the ends. */
  void checkThoseNextTo(Candidates candidates, Pair pair) {
    var graph = candidates.graph;
    if (candidates.tip() == graph.tip() && pair.recent.equals(range.newEnd())) {
      check(pair.recent);
    }
    if (pair.old != null
        && pair.old.equals(range.oldEnd())
        && candidates.left.stream().anyMatch(i -> graph.parents(i).length < graph.parentCount(i))) {
      check(pair.old);
    }
  }

  private void check(String end) {
    ProbeResult result = probe(end);
    if (result.verdict() != (end.equals(range.bad()) ? Verdict.BAD : Verdict.GOOD)) {
      throw new Wrong(result);
    }
  }

  /** Goes back in growing steps, from where the ends' branches part or else from the new end. */
  Pair goBack() {
    String recent = range.newEnd();
    String old = range.oldEnd();
    long step = FIRST_STEP_BACK;
    String at =
        old == null
            ? repository.back(recent, step)
            : repository.mergeBase(old, recent).orElseThrow();
    while (true) {
      run.run.report("Going back for a commit to start from", -1);
      Verdict verdict = probe(at).verdict();
      if (verdict == range.newVerdict()) {
        recent = at;
      } else if (verdict != Verdict.SKIP && !at.equals(recent)) {
        return new Pair(at, recent);
      }
      step *= STEP_GROWTH;
      String older = repository.back(at, step);
      if (older.equals(at)) {
        return new Pair(null, recent);
      }
      at = older;
    }
  }

  private ProbeResult probe(String hash) {
    while (run.result(hash).isEmpty()) {
      jobs.probeAll(List.of(hash), point -> run.result(point).isEmpty());
    }
    return run.result(hash).orElseThrow();
  }
}
