package dev.inquest.bisect.suspects;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows a source file line by line, and knows which function each line is in. It goes by layout
 * rather than grammar, which is enough for C, C++, Rust, Swift and Go as people format them.
 */
final class FunctionScope {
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

  private static final Pattern FIRST_ARGUMENT =
      Pattern.compile("\\( ?(?!void\\b)([A-Za-z_]\\w*+) ?[,)]");

  private record Function(String name, int indent) {}

  /** Innermost first. */
  private final Deque<Function> open = new ArrayDeque<>();

  private boolean starts;

  /** Takes the next line, and returns its function. */
  @Nullable String advance(String line) {
    starts = false;
    String text = line.strip();
    if (text.isEmpty() || text.charAt(0) == '#' || isComment(text)) {
      return current();
    }
    int indent = line.indexOf(text.charAt(0));
    String closed = null;
    while (!open.isEmpty() && indent <= open.getFirst().indent && !continuesHeader(text)) {
      closed = open.removeFirst().name;
    }
    // Inside a function, only a keyword tells a definition from a statement.
    String name = open.isEmpty() || text.contains("fn ") ? header(text, open.isEmpty()) : null;
    if (name != null) {
      open.addFirst(new Function(name, indent));
      starts = true;
    }
    return closed != null && text.charAt(0) == '}' && !starts ? closed : current();
  }

  private @Nullable String current() {
    return open.isEmpty() ? null : open.getFirst().name;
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
    boolean label = text.indexOf('(') < 0 && (text.endsWith(":") || text.endsWith(":;"));
    return "{):".indexOf(text.charAt(0)) >= 0 || text.startsWith("where") || label;
  }

  /** Whether a line, seen alone, begins a function. An indented call does not: it has no type. */
  static boolean defines(String line, String name) {
    String text = line.strip();
    int at = text.indexOf(name);
    boolean typed = line.startsWith(text) || (at > 0 && text.lastIndexOf(' ', at) > 0);
    return typed && name.equals(header(text, true));
  }

  /** What a macro defines, as in {@code COMMAND(show_route, ...)}, goes by its first argument. */
  private static String named(String name, String text, int parenthesis) {
    if (!text.startsWith(name)
        || name.length() < 4
        || name.chars().anyMatch(Character::isLowerCase)) {
      return name;
    }
    var argument = FIRST_ARGUMENT.matcher(text).region(parenthesis, text.length());
    return argument.lookingAt() ? argument.group(1) : name;
  }

  /** The name before a line's parameters; unless {@code anyForm}, only after a keyword. */
  private static @Nullable String header(String text, boolean anyForm) {
    if (text.indexOf('(') < 0 || text.endsWith(";")) {
      return null;
    }
    String first = "";
    String last = "";
    int angles = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '<' || angles > 0) {
        angles += c == '<' ? 1 : c == '>' ? -1 : 0;
      } else if (NameSet.inName(c)) {
        int start = i;
        while (i + 1 < text.length() && NameSet.inName(text.charAt(i + 1))) {
          i++;
        }
        if (KEYWORDS.contains(last)) {
          return text.substring(start, i + 1);
        }
        last = text.substring(start, i + 1);
        first = first.isEmpty() ? last : first;
      } else if (c == '(' && (last.equals("pub") || last.equals("func"))) {
        // Rust's pub(crate), or the receiver of a Go method.
        i = Math.max(i, text.indexOf(')', i));
      } else if (c == '(') {
        boolean statement = STATEMENTS.contains(first) || STATEMENTS.contains(last);
        return anyForm && !last.isEmpty() && !statement ? named(last, text, i) : null;
      } else if ("=.!|?+-".indexOf(c) >= 0 || text.startsWith(": ", i)) {
        return null;
      }
    }
    return null;
  }
}
