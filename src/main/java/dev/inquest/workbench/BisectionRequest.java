package dev.inquest.workbench;

import dev.inquest.model.commits.CommitPlan;
import dev.inquest.model.commits.Extra;
import java.util.Set;

/** All that the window or the command line asks of a search over commits. */
public record BisectionRequest(CommitPlan plan, Set<Extra> extras) {}
