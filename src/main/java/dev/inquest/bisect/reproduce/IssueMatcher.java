package dev.inquest.bisect.reproduce;

import dev.inquest.bisect.Exits;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.versions.VersionOutcome;
import dev.inquest.model.Failure;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.triage.Comparison;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the failure that an issue is about from any other.
 *
 * <p>If the issue quotes no trace, the crash or hang nearest the reporter's version is the issue's.
 * With one, a failure on the issue's own code counts unless it is shown to be another: a build
 * without assertions seldom prints the same message as one with them.
 *
 * @param traces all that the issue quotes
 */
record IssueMatcher(Complaint complaint, List<Failure> traces, @Nullable String reported) {
  /** How well a run shows the issue's failure, the best first. */
  enum Fit {
    SAME,
    NOT_CONTRADICTED,
    /** A hang where the issue tells of a crash, or the other way round. */
    OTHER_SYMPTOM,
    OTHER,
    NONE;

    boolean isEnough() {
      return this == SAME || this == NOT_CONTRADICTED;
    }
  }

  Fit fit(VersionOutcome row) {
    Failure seen = row.judgement().failure();
    if (!row.isBad()) {
      return Fit.NONE;
    } else if (seen == null || complaint == Complaint.WRONG_CODE) {
      return Fit.SAME;
    } else if (traces.isEmpty()) {
      return Exits.isHang(seen) == (complaint == Complaint.HANG) ? Fit.SAME : Fit.OTHER_SYMPTOM;
    }
    return traces.stream()
        .map(trace -> fit(trace, seen))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  boolean hasQuotedSignature(VersionOutcome row) {
    Failure seen = row.judgement().failure();
    return seen != null
        && traces.stream().anyMatch(trace -> trace.signature().equals(seen.signature()));
  }

  private static Fit fit(Failure known, Failure seen) {
    if (Exits.isHang(known) != Exits.isHang(seen)) {
      return Fit.OTHER;
    }
    return switch (Comparison.of(known, seen, Comparison.Shared.INPUT).verdict()) {
      case SAME -> Fit.SAME;
      case CANNOT_TELL -> Fit.NOT_CONTRADICTED;
      case DIFFERENT -> Fit.OTHER;
    };
  }

  /** The row of a version, once {@code anchor} is known to show the issue's failure. */
  VersionOutcome judged(VersionOutcome row, @Nullable VersionOutcome anchor) {
    Failure seen = row.judgement().failure();
    if (!row.isBad() || seen == null || complaint == Complaint.WRONG_CODE) {
      return row;
    }
    Failure here = anchor == null ? null : anchor.judgement().failure();
    boolean counts =
        here != null
            && ((!traces.isEmpty() && fit(row) == Fit.SAME)
                || (Exits.isHang(here) && Exits.isHang(seen))
                || fit(here, seen).isEnough());
    return counts ? row : row.judged(row.judgement().as(Outcome.OTHER_FAILURE));
  }

  /**
   * True for a row that counts as failing but is not proved to be the same bug as {@code anchor}.
   */
  boolean isDoubtful(VersionOutcome row, VersionOutcome anchor) {
    Failure seen = row.judgement().failure();
    Failure here = anchor.judgement().failure();
    return row.isBad()
        && seen != null
        && here != null
        && complaint != Complaint.WRONG_CODE
        && !Exits.isHang(seen)
        && !row.toolchain().equals(anchor.toolchain())
        && (traces.isEmpty() || fit(row) != Fit.SAME)
        && fit(here, seen) != Fit.SAME;
  }

  /** Whether other code fails as {@code anchor} does, on the same compiler. */
  static boolean failsAlike(VersionOutcome anchor, VersionOutcome other) {
    Failure first = anchor.judgement().failure();
    Failure second = other.judgement().failure();
    return other.isBad()
        && (first == null
            || (second != null && Comparison.of(first, second, Comparison.Shared.BUILD).isSame()));
  }

  /** The reporter's version first, or else the newest. */
  Comparator<Toolchain> nearestFirst() {
    return Comparator.comparingInt(
            (Toolchain one) ->
                reported == null
                    ? 0
                    : Math.abs(
                        one.compiler().series(one.version()) - one.compiler().series(reported)))
        .thenComparing(Toolchain.OLDEST_FIRST.reversed());
  }
}
