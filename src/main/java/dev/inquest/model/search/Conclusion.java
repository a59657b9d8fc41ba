package dev.inquest.model.search;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/**
 * One thing that a search established. Only {@code report.search} puts these into words. A case
 * stores each under its record's name.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
public sealed interface Conclusion permits Conclusion.Verbatim {
  /** Text that came ready-made: an error's message, or a summary that release 0.1.0 stored. */
  record Verbatim(String text) implements Conclusion {}
}
