package dev.inquest.text.match;

/**
 * Which pairs of characters a text holds, hashed into 256 bits. A line is tried against some
 * hundred patterns in a row, and this rules out most of their clues without reading it again.
 */
final class Pairs {
  /** The last text asked about. Threads may race for it, as its fields are final. */
  private static Pairs last = new Pairs("");

  private final String text;
  private final long[] bits = new long[4];

  Pairs(String text) {
    this.text = text;
    int before = text.isEmpty() ? 0 : text.charAt(0);
    for (int at = 1; at < text.length(); at++) {
      int next = text.charAt(at);
      int hash = (before * 37 + next) & 0xff;
      bits[hash >>> 6] |= 1L << hash;
      before = next;
    }
  }

  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Another copy only costs a recount.
  static Pairs of(String text) {
    Pairs known = last;
    if (known.text != text) {
      known = new Pairs(text);
      last = known;
    }
    return known;
  }

  boolean include(Pairs part) {
    long[] own = bits;
    long[] needed = part.bits;
    return ((needed[0] & ~own[0])
            | (needed[1] & ~own[1])
            | (needed[2] & ~own[2])
            | (needed[3] & ~own[3]))
        == 0;
  }
}
