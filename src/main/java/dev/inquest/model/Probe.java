package dev.inquest.model;

/**
 * One test of one point of a search.
 *
 * @param point a hash, a version, a set of flags or a limit
 */
public record Probe(String point, Verdict verdict, String reason, double seconds) {
  public enum Verdict {
    GOOD,
    BAD,
    SKIP
  }
}
