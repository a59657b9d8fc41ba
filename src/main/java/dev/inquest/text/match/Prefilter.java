package dev.inquest.text.match;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rules out, far faster than a regular expression could, the lines in which it cannot match. It
 * looks for literals that it derives from the expression, in either letter case.
 *
 * <p>It is made for trying many expressions on one line in a row: the line is read once, for the
 * pairs of characters that it holds, and those rule out most literals.
 */
public final class Prefilter {
  /** The last line asked about. Threads may race for it, as each would work out the same. */
  private static Pairs last = new Pairs("");

  private final Pairs[] literals;

  /** The pairs that all the literals have. */
  private final long[] common = {-1, -1, -1, -1};

  /** Whether a look for each literal costs less than reading the line for its pairs. */
  private final boolean direct;

  private Prefilter(List<String> texts) {
    literals = texts.stream().map(Pairs::new).toArray(Pairs[]::new);
    for (Pairs literal : literals) {
      Arrays.setAll(common, at -> common[at] & literal.bits[at]);
    }
    direct =
        texts.contains("")
            || (literals.length <= 2
                && Stream.of(literals)
                    .allMatch(it -> it.lower().chars().noneMatch(Character::isLetter)));
  }

  /** Flags must be written in the expression, and it may not quote with {@code \Q}. */
  public static Prefilter of(String regex) {
    return new Prefilter(RequiredLiterals.of(regex));
  }

  /** False only if the expression has no match in the line. */
  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Another copy only costs a recount.
  public boolean admits(String line) {
    Pairs known = last;
    if (known.text != line && direct) {
      for (Pairs literal : literals) {
        if (literal.leading ? line.startsWith(literal.lower()) : line.contains(literal.lower())) {
          return true;
        }
      }
      return false;
    } else if (known.text != line) {
      known = new Pairs(line);
      last = known;
    }
    if (!known.has(common)) {
      return false;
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
    return List.of(literals).stream().map(Pairs::lower).toList();
  }

  /** A text, and its pairs of characters hashed into 256 bits. */
  private static final class Pairs {
    final String text;
    final boolean leading;
    final long[] bits = new long[4];
    private @Nullable String lower;

    Pairs(String text) {
      this.text = text;
      leading = !text.isEmpty() && text.charAt(0) == RequiredLiterals.START;
      for (int at = leading ? 2 : 1; at < text.length(); at++) {
        int hash = ((text.charAt(at - 1) | ' ') * 37 + (text.charAt(at) | ' ')) & 0xff;
        bits[hash >>> 6] |= 1L << hash;
      }
    }

    String lower() {
      String known = lower;
      if (known == null) {
        char[] chars = text.substring(leading ? 1 : 0).toCharArray();
        for (int at = 0; at < chars.length; at++) {
          chars[at] = RequiredLiterals.lower(chars[at]);
        }
        known = new String(chars);
        lower = known;
      }
      return known;
    }

    boolean has(long[] needed) {
      return ((needed[0] & ~bits[0])
              | (needed[1] & ~bits[1])
              | (needed[2] & ~bits[2])
              | (needed[3] & ~bits[3]))
          == 0;
    }

    boolean holds(Pairs part) {
      return has(part.bits)
          && (part.leading
              ? text.regionMatches(true, 0, part.lower(), 0, part.lower().length())
              : (part.text.length() == 1 && part.text.charAt(0) < 'A' ? text : lower())
                  .contains(part.lower()));
    }
  }
}
