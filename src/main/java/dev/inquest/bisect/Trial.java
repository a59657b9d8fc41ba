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

  public Probe toProbe() {
    return new Probe(point, verdict(), judgement.reason(), seconds);
  }
}
