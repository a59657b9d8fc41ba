package dev.inquest.model.commits;

import dev.inquest.model.Failure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the user chose for a search over commits.
 *
 * @param jobs how many commits are probed at once
 */
public record CommitPlan(Range range, Recipe recipe, Verdicts verdicts, Crash crash, int jobs) {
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
  public record Crash(List<Failure> failures, String text, Investigated investigated) {
    public static final Crash NONE = new Crash(List.of(), "", Investigated.NOTHING);

    public Crash {
      // Release 0.1.0 stored none.
      investigated = Objects.requireNonNullElse(investigated, Investigated.NOTHING);
    }

    public @Nullable Failure wanted() {
      return failures.isEmpty() ? null : failures.getFirst();
    }
  }

  public enum Rule {
    /** SIGNATURE or EXIT_CODE, chosen when the run starts. It is never stored. */
    AUTOMATIC,
    SIGNATURE,
    EXIT_CODE,
    /** The test is a compiler's command, and the program that it builds is judged. */
    WRONG_CODE,
    MANUAL
  }
}
