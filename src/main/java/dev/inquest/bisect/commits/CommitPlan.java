package dev.inquest.bisect.commits;

import dev.inquest.history.GitRepository;
import dev.inquest.model.Failure;
import dev.inquest.platform.UserError;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the user chose for a search over commits.
 *
 * @param jobs how many commits are probed at once
 */
public record CommitPlan(Range range, Recipe recipe, Verdicts verdicts, Crash crash, int jobs) {

  private static final int JOB_LIMIT = 256;

  /**
   * How a probe is judged.
   *
   * @param errorsPass whether an ordinary error of the test, such as a diagnostic, is good
   * @param confidence for a flaky test: how sure the whole search must be, between 0 and 1
   */
  public record Verdicts(
      Rule rule, boolean errorsPass, @Nullable Double confidence, boolean checkEnds) {}

  /**
   * What the user gave of the failure.
   *
   * @param failures the one to look for, then any others of its report
   * @param text the start of the report
   */
  public record Crash(List<Failure> failures, String text) {
    public static final Crash NONE = new Crash(List.of(), "");
  }

  public enum Rule {
    SIGNATURE,
    EXIT_CODE,
    MANUAL
  }

  /** The same plan with full hashes and paths, or an error that says why it cannot work. */
  CommitPlan resolved(GitRepository repository) {
    if (jobs < 1 || jobs > JOB_LIMIT) {
      throw new UserError("The number of jobs must be from 1 to " + JOB_LIMIT);
    }
    double confidence = Objects.requireNonNullElse(verdicts.confidence, 0.5);
    if (!(confidence >= 0.5 && confidence <= 0.9999)) {
      throw new UserError("The confidence must be from 0.5 to 0.9999, such as 0.99");
    }
    Range ends = range.resolved(repository);
    boolean buildCanFail = recipe.build() != null && verdicts.rule == Rule.SIGNATURE;
    if (recipe.test().isEmpty() && verdicts.rule != Rule.MANUAL && !buildCanFail) {
      throw new UserError(
          "Give a test command. Only a search by signature can do with a build command alone.");
    }
    return new CommitPlan(
        ends,
        recipe.resolved(repository),
        verdicts,
        crash,
        verdicts.rule == Rule.MANUAL ? 1 : jobs);
  }
}
