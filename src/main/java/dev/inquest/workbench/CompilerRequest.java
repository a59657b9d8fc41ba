package dev.inquest.workbench;

import dev.inquest.bisect.compiler.Plan;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Parallel;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for the searches on a compiler, or on cmake or configure. The window and the
 * command line fill in only what was typed; {@link CompilerPreviews#preview} supplies the defaults.
 *
 * @param steps the searches to run; with none, the command is only tried
 * @param crash the failure to look for; null for whatever the command gives
 * @param program set when the failure is wrong code
 */
public record CompilerRequest(
    List<Space> steps,
    Lead lead,
    @Nullable Failure crash,
    Local local,
    Others others,
    Limits limits,
    @Nullable ProgramRequest program) {
  /**
   * How the command is made to run here.
   *
   * @param compiler its program; null for the one that the command names, or the one most like it
   * @param folder where the command's relative paths start
   * @param input in place of the command's own
   */
  public record Local(
      @Nullable String compiler, @Nullable Path folder, @Nullable Path input, Allowed allowed) {
    Local allowing(String held) {
      var whole = new HashSet<>(allowed.whole);
      whole.add(held);
      return new Local(compiler, folder, input, new Allowed(whole, allowed.starts));
    }
  }

  /** What the user lets through of all that is held back, by its whole text or by its start. */
  public record Allowed(Set<String> whole, List<String> starts) {
    public static final Allowed NOTHING = new Allowed(Set.of(), List.of());

    boolean covers(String held) {
      return whole.contains(held) || starts.stream().anyMatch(held::startsWith);
    }
  }

  /**
   * Further commands, as they were typed.
   *
   * @param works one that does not fail, so that only the differences are searched
   * @param then after cmake or configure, a shell line that builds and tests
   * @param good a compiler on which the reduced input must not fail
   */
  public record Others(@Nullable String works, @Nullable String then, @Nullable String good) {}

  /**
   * Each number is null unless the user set it. With {@code cvise}, that polishes reduced source.
   */
  public record Limits(
      @Nullable Integer jobs,
      @Nullable Integer probeSeconds,
      @Nullable Integer reducerSeconds,
      boolean cvise) {
    /** A whole investigation is meant to be waited for. */
    public static final int USUAL_REDUCER_SECONDS = 300;

    public Limits {
      if (Stream.of(jobs, probeSeconds, reducerSeconds)
          .anyMatch(limit -> limit != null && limit < 1)) {
        throw new UserError("The number of jobs, and each time limit, must be above 0");
      }
    }

    public Limits(
        @Nullable Integer jobs, @Nullable Integer probeSeconds, @Nullable Integer reducerSeconds) {
      this(jobs, probeSeconds, reducerSeconds, false);
    }

    public static int usualJobs() {
      return Math.min(8, Parallel.CORES);
    }

    Plan.Limits resolved(List<Space> steps) {
      boolean bounded = reducerSeconds == null && steps.equals(Space.OF_A_COMPILER);
      return new Plan.Limits(
          jobs == null ? usualJobs() : jobs,
          probeSeconds,
          bounded ? Integer.valueOf(USUAL_REDUCER_SECONDS) : reducerSeconds,
          cvise);
    }
  }
}
