package dev.inquest.model;

import java.util.List;
import java.util.Map;

/**
 * Something that a triager should know.
 *
 * @param id names the rule, such as {@code doubled-option-prefix}
 * @param values what a later step can start from, under the keys below
 */
public record Finding(
    String id,
    String message,
    String nextStep,
    List<Excerpt> evidence,
    Map<String, String> values) {
  public static final String GOOD_VERSION = "good";
  public static final String BAD_VERSION = "bad";
  public static final String SUSPECT_COMMIT = "suspect";
  public static final String FLAG = "flag";
}
