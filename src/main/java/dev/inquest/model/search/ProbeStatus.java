package dev.inquest.model.search;

import dev.inquest.model.SearchResult.Space;

/**
 * A probe under way, at one moment.
 *
 * @param step such as "building"
 * @param asking whether it waits for the user's verdict
 * @param printed how many characters its log has had
 */
public record ProbeStatus(
    int number,
    Space space,
    String point,
    String step,
    double seconds,
    boolean asking,
    long printed) {
  public String label() {
    return ProbeResult.label(space, point);
  }
}
