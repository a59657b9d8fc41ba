package dev.inquest.bisect;

import dev.inquest.model.Probe;
import dev.inquest.model.Probe.Verdict;
import dev.inquest.model.SearchResult.Space;

/**
 * A finished probe, as the journal keeps it.
 *
 * @param number unique within its run; it names the log
 */
public record Trial(int number, Space space, String point, Judgement judgement, double seconds) {
  public Verdict verdict() {
    return judgement.verdict();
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

  public Probe toProbe() {
    return new Probe(point, verdict(), judgement.reason(), seconds);
  }
}
