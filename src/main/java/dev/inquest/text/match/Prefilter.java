package dev.inquest.text.match;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rules out, far faster than a regular expression could, the lines in which it cannot match. It
 * looks for literals that it derives from the expression, in either letter case.
 *
 * <p>It is made for trying many expressions on one line in a row: the line is indexed once, by its
 * characters and pairs of characters, and one missing pair rules out a literal.
 */
public final class Prefilter {
  /** Characters are indexed by six bits, which keep letters apart from digits and punctuation. */
  private static final int CODES = 64;

  private static final ThreadLocal<LineIndex> INDEX = ThreadLocal.withInitial(LineIndex::new);

  /**
   * @param text in lower case
   * @param anchored whether it must start the line
   * @param keys the index's key for each pair in the text, or for its only character
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Literal(String text, boolean anchored, int[] keys) {
    static Literal of(String required) {
      boolean anchored = !required.isEmpty() && required.charAt(0) == RequiredLiterals.START;
      String text = anchored ? required.substring(1) : required;
      int[] keys = new int[text.length() == 1 ? 1 : Math.max(0, text.length() - 1)];
      for (int at = 0; at < keys.length; at++) {
        int code = code(text.charAt(at));
        keys[at] = text.length() == 1 ? single(code) : pair(code, code(text.charAt(at + 1)));
      }
      return new Literal(text, anchored, keys);
    }

    boolean isAt(String line, int start) {
      int matched = 0;
      while (matched < text.length()
          && start + matched < line.length()
          && RequiredLiterals.lower(line.charAt(start + matched)) == text.charAt(matched)) {
        matched++;
      }
      return matched == text.length();
    }
  }

  private final Literal[] literals;

  private Prefilter(List<String> texts) {
    literals =
        (texts.contains("") ? Stream.of("") : texts.stream())
            .map(Literal::of)
            .toArray(Literal[]::new);
  }

  /** Flags must be written in the expression, and it may not quote with {@code \Q}. */
  public static Prefilter of(String regex) {
    return new Prefilter(RequiredLiterals.of(regex));
  }

  /** False only if the expression has no match in the line. */
  public boolean admits(String line) {
    LineIndex index = null;
    for (Literal literal : literals) {
      if (literal.anchored || literal.keys.length == 0) {
        if (literal.isAt(line, 0)) {
          return true;
        }
      } else {
        index = index == null ? INDEX.get().of(line) : index;
        if (index.contains(literal)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Every match holds one of these, in some letter case. An empty one rules out nothing. */
  public List<String> literals() {
    return Stream.of(literals).map(Literal::text).toList();
  }

  private static int code(char c) {
    return (c & 0x1f) | ((c & 0x40) >> 1);
  }

  private static int pair(int first, int second) {
    return first * CODES + second;
  }

  private static int single(int code) {
    return pair(CODES, code);
  }

  /** Where each character and pair first occurs in the last line that a thread asked about. */
  private static final class LineIndex {
    /** Positions plus {@link #base}. Smaller values are of earlier lines, so none is cleared. */
    private final int[] first = new int[single(CODES)];

    private int base = 1;
    private String line = "";

    @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // A copy is only indexed again.
    LineIndex of(String text) {
      if (text != line) {
        index(text);
      }
      return this;
    }

    private void index(String text) {
      base += line.length();
      if (base > Integer.MAX_VALUE - text.length()) {
        Arrays.fill(first, 0);
        base = 1;
      }
      line = text;
      for (int at = text.length() - 1, next = 0; at >= 0; at--) {
        int code = code(text.charAt(at));
        first[single(code)] = base + at;
        first[pair(code, next)] = base + at;
        next = code;
      }
    }

    boolean contains(Literal literal) {
      int from = 0;
      for (int at = 0; at < literal.keys.length; at++) {
        int position = first[literal.keys[at]] - base;
        if (position < 0) {
          return false;
        }
        from = Math.max(from, position - at);
      }
      char start = literal.text.charAt(0);
      for (int at = from; at <= line.length() - literal.text.length(); at++) {
        if (RequiredLiterals.lower(line.charAt(at)) == start && literal.isAt(line, at)) {
          return true;
        }
      }
      return false;
    }
  }
}
