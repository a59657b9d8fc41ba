package dev.inquest.bisect.suspects;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a source file line by line, and knows which function each line is in. It goes by layout
 * rather than grammar, which is enough for C, C++, Rust, Swift and Go as people format them.
 */
final class Scope {
  private static final Set<String> KEYWORDS = Set.of("fn", "func");
  private static final Set<String> STATEMENTS =
      Set.of(
          "if",
          "for",
          "while",
          "switch",
          "return",
          "else",
          "case",
          "match",
          "new",
          "throw",
          "impl",
          "pub",
          "__attribute__");

  private @Nullable String function;
  private int depth;
  private boolean starts;

  /** Takes the next line, and returns its function. */
  @Nullable String advance(String line) {
    starts = false;
    String text = line.strip();
    if (text.isEmpty() || text.charAt(0) == '#' || isComment(text)) {
      return function;
    }
    int indent = line.indexOf(text.charAt(0));
    if (function != null && (indent > depth || continuesHeader(text))) {
      return function;
    }
    String closed = text.charAt(0) == '}' ? function : null;
    function = defines(text, indent);
    depth = indent;
    starts = function != null;
    return starts ? function : closed;
  }

  /** Whether the last line began its function. */
  boolean starts() {
    return starts;
  }

  static boolean isComment(String text) {
    return text.startsWith("//")
        || text.startsWith("/*")
        || text.startsWith("* ")
        || text.startsWith("*/")
        || text.equals("*");
  }

  private static boolean continuesHeader(String text) {
    boolean label =
        text.indexOf(':') > 0
            && text.indexOf('(') < 0
            && (text.endsWith(":") || text.endsWith(":;"));
    return "{):".indexOf(text.charAt(0)) >= 0 || text.startsWith("where") || label;
  }

  /** The function whose definition a stripped line begins, if it does. */
  static @Nullable String defines(String text, int indent) {
    if (text.indexOf('(') < 0 || text.endsWith(";")) {
      return null;
    }
    String first = "";
    String last = "";
    int words = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (NameSet.inName(c)) {
        int start = i;
        while (i + 1 < text.length() && NameSet.inName(text.charAt(i + 1))) {
          i++;
        }
        String word = text.substring(start, i + 1);
        if (KEYWORDS.contains(last)) {
          return word;
        }
        last = word;
        first = words++ == 0 ? word : first;
      } else if (c == '(' && (last.equals("pub") || last.equals("func"))) {
        // Rust's pub(crate), or the receiver of a Go method.
        i = Math.max(i, text.indexOf(')', i));
      } else if (c == '(') {
        boolean typed = indent == 0 || (words > 1 && text.lastIndexOf(' ', i - 2) > 0);
        return typed && words > 0 && !STATEMENTS.contains(first) && !STATEMENTS.contains(last)
            ? last
            : null;
      } else if ("=.!|?+-".indexOf(c) >= 0) {
        return null;
      }
    }
    return null;
  }
}
