package dev.inquest.text.match;

import java.util.List;

/**
 * Rules out, far faster than a regular expression could, the lines in which it cannot match. It
 * looks for literals that it derives from the expression, in either letter case.
 *
 * <p>It is made for trying many expressions on one line in a row: the line is read once, for the
 * pairs of characters that it holds, and those rule out most literals.
 */
public final class Prefilter {
  /** The last line asked about. Threads may race for it, as its fields are final. */
  private static Pairs last = new Pairs("");

  private final Pairs[] literals;

  private Prefilter(List<String> texts) {
    literals = new Pairs[texts.size()];
    for (int at = 0; at < literals.length; at++) {
      literals[at] = new Pairs(texts.get(at));
    }
  }

  /** Flags must be written in the expression, and it may not quote with {@code \Q}. */
  public static Prefilter of(String regex) {
    return new Prefilter(Literals.of(regex));
  }

  /** False only if the expression has no match in the line. */
  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Another copy only costs a recount.
  public boolean admits(String line) {
    Pairs known = last;
    if (known.text != line) {
      known = new Pairs(line);
      last = known;
    }
    for (Pairs literal : literals) {
      if (known.holds(literal)) {
        return true;
      }
    }
    return false;
  }

  /** Every match holds one of these, in some letter case. An empty one rules out nothing. */
  public List<String> literals() {
    return List.of(literals).stream().map(literal -> literal.lower).toList();
  }

  /** A text, and its pairs of characters hashed into 256 bits. */
  private static final class Pairs {
    final String text;
    final String lower;
    final boolean leading;
    final long[] bits = new long[4];

    Pairs(String text) {
      this.text = text;
      leading = !text.isEmpty() && text.charAt(0) == Literals.START;
      char[] chars = text.substring(leading ? 1 : 0).toCharArray();
      for (int at = 0; at < chars.length; at++) {
        chars[at] = Literals.lower(chars[at]);
        if (at > 0) {
          int hash = (chars[at - 1] * 37 + chars[at]) & 0xff;
          bits[hash >>> 6] |= 1L << hash;
        }
      }
      lower = new String(chars);
    }

    boolean holds(Pairs part) {
      long[] needed = part.bits;
      long missing =
          (needed[0] & ~bits[0])
              | (needed[1] & ~bits[1])
              | (needed[2] & ~bits[2])
              | (needed[3] & ~bits[3]);
      return missing == 0
          && (part.leading ? lower.startsWith(part.lower) : lower.contains(part.lower));
    }
  }
}
