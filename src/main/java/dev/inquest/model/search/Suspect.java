package dev.inquest.model.search;

import dev.inquest.model.Commit;

/**
 * A commit that the failure points to.
 *
 * @param chance of being the culprit, before any probe
 */
public record Suspect(Commit commit, double chance, String reason) {}
