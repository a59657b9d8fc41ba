package dev.inquest.bisect.suspects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Set;
import java.util.function.ObjIntConsumer;

/** Finds any of some identifiers in source text, in one pass. */
final class NameSet {
  private static final boolean[] IN_NAME = new boolean[256];
  private static final int FILTER_MASK = (1 << 15) - 1;

  static {
    for (char c = 0; c < 128; c++) {
      IN_NAME[c] = c == '_' || Character.isLetterOrDigit(c);
    }
  }

  private final Set<String> names;
  private final boolean[] filter = new boolean[FILTER_MASK + 1];

  NameSet(Set<String> names) {
    this.names = Set.copyOf(names);
    names.forEach(name -> filter[name.hashCode() & FILTER_MASK] = true);
  }

  static boolean inName(char c) {
    return c < IN_NAME.length && IN_NAME[c];
  }

  /** Reports each name and where it starts. */
  void find(byte[] text, int from, int to, ObjIntConsumer<String> found) {
    for (int i = from; i < to; i++) {
      int start = i;
      int hash = 0;
      for (; i < to && IN_NAME[text[i] & 0xFF]; i++) {
        hash = 31 * hash + text[i];
      }
      if (i > start && filter[hash & FILTER_MASK]) {
        var name = new String(text, start, i - start, ISO_8859_1);
        if (names.contains(name)) {
          found.accept(name, start);
        }
      }
    }
  }
}
