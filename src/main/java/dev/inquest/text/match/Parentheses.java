package dev.inquest.text.match;

/** Parentheses in names and argument lists. */
public final class Parentheses {
  private Parentheses() {}

  /** The index of the {@code (} that the {@code )} at {@code close} closes, or -1. */
  public static int opening(String text, int close) {
    int depth = 0;
    for (int at = close; at >= 0; at--) {
      char c = text.charAt(at);
      if (c == ')') {
        depth++;
      } else if (c == '(' && --depth == 0) {
        return at;
      }
    }
    return -1;
  }

  /** How many more parentheses open than close, outside double quotes. */
  public static int unclosed(String text) {
    int depth = 0;
    boolean quoted = false;
    for (int at = 0; at < text.length(); at++) {
      switch (text.charAt(at)) {
        case '\\' -> at += quoted ? 1 : 0;
        case '"' -> quoted = !quoted;
        case '(' -> depth += quoted ? 0 : 1;
        case ')' -> depth -= quoted ? 0 : 1;
        default -> {}
      }
    }
    return depth;
  }
}
