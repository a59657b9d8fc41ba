package dev.inquest.report;

import java.util.EnumSet;
import java.util.Set;

/**
 * What the user lets into an export.
 *
 * @param failure the index of the failure that a report is about
 */
public record Choices(int failure, Set<ReportSection> omitted, Set<Extra> extras) {

  /** Notes are often written for oneself, so they too are exported only on request. */
  public static final Choices SAFE = new Choices(0, Set.of(ReportSection.NOTES), Set.of());

  /** What is exported only on request. */
  public enum Extra {
    /** Names, addresses and secrets as they are. */
    UNREDACTED,
    /** In a shared case, the whole of each log and every source. */
    WHOLE_TEXT,
    /** The variables of frames, and the strings among their arguments. */
    VALUES,
    /** Results that may hold the content of the user's own files. */
    OUTSIDE_FILES,
    /** In a zip or a shared case, the dumps, which hold the process's memory. */
    DUMPS
  }

  public Choices {
    omitted = Set.copyOf(omitted);
    extras = Set.copyOf(extras);
  }

  public boolean has(Extra extra) {
    return extras.contains(extra);
  }

  public Choices with(Extra extra, boolean chosen) {
    var changed = EnumSet.noneOf(Extra.class);
    changed.addAll(extras);
    if (chosen) {
      changed.add(extra);
    } else {
      changed.remove(extra);
    }
    return new Choices(failure, omitted, changed);
  }

  public Choices about(int otherFailure) {
    return new Choices(otherFailure, omitted, extras);
  }
}
