package dev.inquest.model.search;

import dev.inquest.model.SearchResult.Space;

/**
 * A finished probe.
 *
 * @param number unique within its run; it names the log
 * @param point a hash, a version, a set of flags or a limit
 */
public record ProbeResult(
    int number, Space space, String point, Judgement judgement, double seconds) {
  public Verdict verdict() {
    return judgement.verdict();
  }

  public boolean isBad() {
    return verdict() == Verdict.BAD;
  }

  public boolean isGood() {
    return verdict() == Verdict.GOOD;
  }

  /** The point, with a commit's hash cut short. */
  public String label() {
    return label(space, point);
  }

  static String label(Space space, String point) {
    return space == Space.COMMITS
        ? point.replaceFirst("^(\\p{XDigit}{10})\\p{XDigit}+", "$1")
        : point;
  }

  public ProbeResult judged(Judgement other) {
    return new ProbeResult(number, space, point, other, seconds);
  }

  /** As a case keeps it: the stacks of hundreds of probes stay in the run's journal. */
  public ProbeResult withoutFailure() {
    return judged(Judgement.of(judgement.outcome(), judgement.detail()));
  }
}
