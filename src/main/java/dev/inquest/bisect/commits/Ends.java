package dev.inquest.bisect.commits;

import dev.inquest.bisect.Jobs;
import dev.inquest.bisect.Run;
import dev.inquest.bisect.commits.CommitPlan.Rule;
import dev.inquest.history.GitRepository;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.UserError;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the ends that the user gave, and finds an older one where they gave none that serves. */
final class Ends {
  private static final int FIRST_STEP_BACK = 16;
  private static final int STEP_GROWTH = 4;

  /** {@code old} is an ancestor of {@code recent}; null when the history has no such commit. */
  record Pair(@Nullable String old, String recent) {}

  /** The failure is not at the bad end. */
  static final class NotReproduced extends UserError {
    NotReproduced(String message) {
      super(message);
    }
  }

  private final Run run;
  private final CommitPlan plan;
  private final Range range;
  private final GitRepository repository;
  private final Jobs<String, ProbeResult> jobs;

  Ends(Run run, CommitPlan plan, GitRepository repository, Jobs<String, ProbeResult> jobs) {
    this.run = run;
    this.plan = plan;
    this.repository = repository;
    this.jobs = jobs;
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
   * An end that stopped the run is probed again on resuming, as the user has had time to mend it.
   */
  void forgetWrongVerdicts() {
    run.results().stream()
        .filter(
            trial ->
                (trial.point().equals(range.bad()) && trial.verdict() != Verdict.BAD)
                    || (trial.point().equals(range.good()) && trial.verdict() != Verdict.GOOD))
        .forEach(run::undo);
  }

  void check() {
    boolean learnsFromBadEnd =
        plan.verdicts().confidence() != null
            || (plan.verdicts().rule() == Rule.SIGNATURE && plan.crash().failures().isEmpty());
    boolean both = plan.verdicts().checkEnds() && range.good() != null;
    if (both && !learnsFromBadEnd && plan.jobs() > 1) {
      jobs.probeAll(
          List.of(range.bad(), Objects.requireNonNull(range.good())),
          point -> run.result(Space.COMMITS, point).isEmpty());
    }
    if (learnsFromBadEnd || plan.verdicts().checkEnds()) {
      check(range.bad());
    }
    if (both) {
      check(Objects.requireNonNull(range.good()));
    }
  }

  /** Even a waived end is probed when the answer would rest on it. */
  void checkThoseNextTo(Candidates candidates, Pair pair) {
    if (candidates.tip() == candidates.graph.tip() && pair.recent.equals(range.newEnd())) {
      check(pair.recent);
    }
    var graph = candidates.graph;
    if (pair.old != null
        && pair.old.equals(range.oldEnd())
        && candidates.left.stream().anyMatch(i -> graph.parents(i).length < graph.parentCount(i))) {
      check(pair.old);
    }
  }

  private void check(String end) {
    ProbeResult trial = probe(end);
    String reason = trial.judgement().reason();
    String name = repository.commit(end).shortHash();
    if (end.equals(range.bad()) && trial.verdict() != Verdict.BAD) {
      String problem =
          trial.verdict() == Verdict.GOOD ? " does not fail: " : " does not show the failure: ";
      throw new NotReproduced("The bad end " + name + problem + reason + "." + advice(trial, true));
    } else if (!end.equals(range.bad()) && trial.verdict() != Verdict.GOOD) {
      String problem = trial.verdict() == Verdict.BAD ? " fails too: " : " cannot be judged: ";
      throw new UserError("The good end " + name + problem + reason + "." + advice(trial, false));
    }
  }

  private static String advice(ProbeResult trial, boolean badEnd) {
    Outcome outcome = trial.judgement().outcome();
    return switch (outcome) {
      case PASSED ->
          " Are the ends swapped? If it fails only sometimes, set a confidence (--confidence).";
      case FAILED -> " Give an older one, or none, so that the search goes back to find one.";
      case CANNOT_TELL ->
          " Have the test print a stack, or judge by exit code (--verdict exit-code).";
      case ERROR ->
          badEnd
              ? " If that is the failure, judge by exit code (--verdict exit-code)."
              : " If that error is the right behaviour, let errors pass (--errors-pass).";
      default -> "";
    };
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
      run.report("Going back for a commit to start from", -1);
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
    while (run.result(Space.COMMITS, hash).isEmpty()) {
      jobs.probeAll(List.of(hash), point -> run.result(Space.COMMITS, point).isEmpty());
    }
    return run.result(Space.COMMITS, hash).orElseThrow();
  }
}
