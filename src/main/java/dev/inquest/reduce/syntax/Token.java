package dev.inquest.reduce.syntax;

import java.util.concurrent.atomic.AtomicLong;

/**
 * One token. It stays the same object through every edit that spares it.
 *
 * @param gap the white space before it
 * @param id tells it from every other token; the next in the same text has the next id
 */
public record Token(Kind kind, String text, String gap, long id) {
  private static final AtomicLong IDS = new AtomicLong();

  /** A directive is a whole preprocessor line. */
  public enum Kind {
    NAME,
    KEYWORD,
    LIFETIME,
    NUMBER,
    STRING,
    PUNCTUATION,
    DIRECTIVE
  }

  /** The first of so many unused ids in a row. */
  static long reserve(int count) {
    return IDS.getAndAdd(count);
  }

  Token copy(String newGap) {
    return new Token(kind, text, newGap, reserve(1));
  }
}
