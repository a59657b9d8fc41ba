package dev.inquest.bisect.commits;

import dev.inquest.bisect.Flakiness;
import dev.inquest.bisect.Run;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.CommitPlan.Rule;
import dev.inquest.model.commits.Extra;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.model.search.Verdict;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * A run of the search over commits: its plan, the user's later choices, and what it has learned.
 */
public final class CommitRun {
  /** The {@link Run#kind} of these runs. */
  public static final String KIND = "commits";

  private static final String REPEATS = "repeats";
  private static final String FLAKINESS = "flakiness";

  final Run run;
  final CommitPlan plan;

  public CommitRun(Run run) {
    if (!run.kind().equals(KIND)) {
      throw new UserError("Run " + run.id() + " is not a search over commits");
    }
    this.run = run;
    plan = run.plan(CommitPlan.class);
  }

  public CommitPlan plan() {
    return plan;
  }

  public void choose(Extra extra) {
    run.remember(extra.name(), true);
    if (extra == Extra.CONFIRM) {
      run.remember(Extra.NO_CONFIRM.name(), false);
    } else if (extra == Extra.ERRORS_PASS) {
      undo(result -> result.judgement().outcome() == Judgement.Outcome.ERROR);
    }
  }

  public boolean has(Extra extra) {
    return run.recall(extra.name(), Boolean.class).orElse(false);
  }

  public boolean confirms() {
    return !has(Extra.NO_CONFIRM) && (has(Extra.CONFIRM) || !isManual());
  }

  /** Gives a commit a verdict by hand, in place of any that it has. */
  public void mark(String revision, Verdict verdict) {
    String hash = resolve(revision);
    result(again(hash)).ifPresent(run::undo);
    run.overrule(Space.COMMITS, hash, Judgement.byHand(verdict));
  }

  /** Takes back a commit's verdicts. */
  public void undo(String revision) {
    String hash = resolve(revision);
    if (!undo(result -> hash(result.point()).equals(hash))) {
      throw new UserError(revision + " has no verdict in run " + run.id());
    }
  }

  boolean undo(Predicate<ProbeResult> wrong) {
    List<ProbeResult> results = results().stream().filter(wrong).toList();
    results.forEach(run::undo);
    return !results.isEmpty();
  }

  private String resolve(String revision) {
    try (var repository = Plans.open(plan.range())) {
      return repository.resolve(revision.replace(again(""), ""), plan.range().bad());
    }
  }

  /** The point of the probe that confirms a commit's verdict. */
  String again(String hash) {
    return hash + (plan.recipe().checksOut() ? " (clean build)" : " (repeated)");
  }

  static String hash(String point) {
    return StringUtils.substringBefore(point, ' ');
  }

  /** Those of commits, and not of prebuilt compilers. */
  List<ProbeResult> results() {
    return run.results().stream().filter(result -> result.space() == Space.COMMITS).toList();
  }

  Optional<ProbeResult> result(String point) {
    return run.result(Space.COMMITS, point);
  }

  /** Whether the test's program is a file of the checkout. */
  boolean testsWhatItBuilds() {
    String program = plan.recipe().test().stream().findFirst().orElse("");
    return plan.recipe().checksOut()
        && program.matches(".*[/\\\\].*")
        && !Path.of(program).isAbsolute();
  }

  public boolean errorsPass() {
    return plan.verdicts().errorsPass() || has(Extra.ERRORS_PASS);
  }

  boolean isManual() {
    return plan.verdicts().rule() == Rule.MANUAL;
  }

  static boolean isByHand(ProbeResult result) {
    return result.judgement().equals(Judgement.byHand(result.verdict()));
  }

  /** Whether a probe may build on what another commit left behind. */
  boolean isIncremental() {
    return plan.recipe().checksOut() && !has(Extra.CLEAN);
  }

  Optional<Failure> failureAtBadEnd() {
    return result(plan.range().bad())
        .filter(ProbeResult::isBad)
        .map(result -> result.judgement().failure());
  }

  /** How often a commit must pass to be good. */
  int repeats() {
    return run.recall(REPEATS, Integer.class).orElse(1);
  }

  /** The same, to rule out a failure as rare as this one. */
  int repeats(Flakiness seen) {
    return seen.repeats(
        Objects.requireNonNullElse(plan.verdicts().confidence(), Flakiness.DEFAULT_CONFIDENCE));
  }

  /** The measurement that {@link #repeats()} comes from. */
  Optional<Flakiness> flakiness() {
    return run.recall(FLAKINESS, Flakiness.class);
  }

  void allowFor(Flakiness seen) {
    if (repeats(seen) > repeats()) {
      run.remember(FLAKINESS, seen);
      run.remember(REPEATS, repeats(seen));
    }
  }
}
