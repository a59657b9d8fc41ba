package dev.inquest.text.match;

import java.util.ArrayList;
import java.util.List;

/** Works out what a text must hold for a regular expression to match in it. */
final class Clues {
  private Clues() {}

  /** For each top-level alternative, its longest literal outside any group; maybe empty. */
  static List<String> of(String regex) {
    var clues = new ArrayList<String>();
    var run = new StringBuilder();
    String longest = "";
    int depth = 0;
    for (int at = 0; at <= regex.length(); at++) {
      char c = at < regex.length() ? regex.charAt(at) : '|';
      boolean escaped = c == '\\';
      if (escaped) {
        c = regex.charAt(++at);
      }
      if (escaped ? !Character.isLetterOrDigit(c) : "^$.|?*+()[{".indexOf(c) < 0) {
        if (depth == 0) {
          run.append(c);
        }
        continue;
      }
      if (!run.isEmpty() && (c == '?' || c == '*' || c == '{')) {
        run.setLength(run.length() - 1);
      }
      if (run.length() > longest.length()) {
        longest = run.toString();
      }
      run.setLength(0);
      switch (c) {
        case '(' -> depth++;
        case ')' -> depth--;
        case '[' -> at = closing(regex, at, ']');
        case '{' -> at = closing(regex, at, '}');
        case '|' -> {
          if (depth == 0) {
            clues.add(longest);
            longest = "";
          }
        }
        default -> {}
      }
    }
    return clues;
  }

  private static int closing(String regex, int open, char close) {
    int at = open + 1;
    while (regex.charAt(at) != close) {
      at += regex.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }
}
