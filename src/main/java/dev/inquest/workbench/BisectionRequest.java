package dev.inquest.workbench;

import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Extra;
import java.util.Set;

/**
 * All that the window or the command line asks of a search over commits.
 *
 * @param program counts only when the plan looks for wrong code
 */
public record BisectionRequest(CommitPlan plan, Set<Extra> extras, ProgramRequest program) {}
