package dev.inquest.report;

import java.util.Set;

/**
 * What the user lets into an export.
 *
 * @param failure the index of the failure that a report is about
 * @param outsideFiles whether to include results that may hold the content of the user's own files
 * @param dumps whether a zip or a shared case includes dumps, which hold the process's memory
 */
public record Choices(
    int failure, Set<Section> omitted, boolean redact, boolean outsideFiles, boolean dumps) {
  /** Notes are often written for oneself, so they too stay until asked for. */
  public static final Choices SAFE = new Choices(0, Set.of(Section.NOTES), true, false, false);
}
