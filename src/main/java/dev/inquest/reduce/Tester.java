package dev.inquest.reduce;

import java.util.Optional;

/**
 * The interestingness test. Text is read as ISO-8859-1, one character a byte. Must be thread-safe.
 */
public interface Tester {
  /**
   * @param holds whether the candidate shows the bug, and is as valid as the input was
   * @param output what the compiler printed. It only guides the search: where the bug shows, it may
   *     name the place; where the candidate is refused, it may say what is missing.
   */
  record Answer(boolean holds, String output) {}

  Answer test(String text);

  /** The text with its includes and macros expanded, if the compiler can do that. */
  default Optional<String> expand(String text) {
    return Optional.empty();
  }

  /** The text as the language's own formatter lays it out, if there is one. */
  default Optional<String> format(String text) {
    return Optional.empty();
  }
}
