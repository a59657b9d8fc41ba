package dev.inquest.bisect.compiler;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.wrongcode.RunPlan;
import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an investigation needs to start, or to start again.
 *
 * @param steps the searches to run; with none, the command is only tried
 * @param crash the failure to look for; null for whatever the command gives
 * @param works a command that does not fail, for the search over flags to start from
 * @param good a version on which the reduced input must pass; null to look for one
 * @param toolchains programs and folders beyond the usual places
 * @param held what was left out of the command until the user allows it
 * @param run set when the failure is wrong code
 */
public record Plan(
    Compilation compilation,
    List<Space> steps,
    @Nullable Failure crash,
    @Nullable Compilation works,
    @Nullable Toolchain good,
    List<String> toolchains,
    List<String> held,
    Limits limits,
    @Nullable RunPlan run) {
  public static final String KIND = "compiler";

  /**
   * @param probeSeconds after which a probe counts as hanging; null to work it out
   * @param reducerSeconds after which the reducer's best so far is taken; null for no limit
   * @param cvise whether cvise polishes reduced source; null in the runs of release 0.1.0
   */
  public record Limits(
      int jobs,
      @Nullable Integer probeSeconds,
      @Nullable Integer reducerSeconds,
      @Nullable Boolean cvise) {}

  public Plan with(List<Space> otherSteps, Limits otherLimits) {
    return new Plan(
        compilation, otherSteps, crash, works, good, toolchains, held, otherLimits, run);
  }

  Plan with(Compilation other) {
    return new Plan(other, steps, crash, works, good, toolchains, held, limits, run);
  }

  /** The version of this compiler on which the report saw the failure. */
  @Nullable String reportedVersion() {
    Tool tool = crash == null ? null : crash.tool();
    return tool != null && tool.name().equals(compilation.compiler().program())
        ? tool.version()
        : null;
  }
}
