package dev.inquest.model;

import java.util.Locale;

/**
 * One test of one point of a search.
 *
 * @param point a hash, a version, a set of flags or a limit
 */
public record Probe(String point, Verdict verdict, String reason, double seconds) {
  public enum Verdict {
    GOOD,
    BAD,
    SKIP;

    /** As git bisect spells it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
