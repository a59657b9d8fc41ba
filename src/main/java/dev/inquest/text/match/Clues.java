package dev.inquest.text.match;

import java.util.ArrayList;
import java.util.List;

/** Works out literals, one of which a text must hold for a regular expression to match in it. */
final class Clues {
  /** Longer clues cost no more to look for, but more of them do. */
  private static final int LONG_ENOUGH = 6;

  private static final List<Clue> NONE = List.of(new Clue("", false));

  /** {@code leading} says that it must start the text. */
  record Clue(String literal, boolean leading) {
    boolean isIn(String text) {
      return leading ? text.startsWith(literal) : text.contains(literal);
    }

    private int strength() {
      return literal.isBlank() ? 0 : Math.min(literal.length(), LONG_ENOUGH) + (leading ? 4 : 0);
    }
  }

  private final String regex;
  private int at;

  private Clues(String regex) {
    this.regex = regex;
  }

  static List<Clue> of(String regex) {
    return regex.startsWith("(?i)") ? NONE : new Clues(regex).alternatives(false);
  }

  private List<Clue> alternatives(boolean leading) {
    var clues = new ArrayList<>(sequence(leading));
    while (take('|')) {
      clues.addAll(sequence(leading));
    }
    return clues;
  }

  /** The best among the sequence's runs of literal characters and the groups that it needs. */
  private List<Clue> sequence(boolean inherited) {
    boolean leading = take('^') || inherited;
    List<Clue> best = NONE;
    var run = new StringBuilder();
    while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
      int literal = literal();
      List<Clue> inner = literal < 0 ? other(leading && run.isEmpty()) : NONE;
      int quantifier = at;
      boolean optional = skipQuantifier();
      if (literal >= 0 && !optional) {
        run.append((char) literal);
      }
      if (literal < 0 || at > quantifier) {
        best =
            better(
                better(best, List.of(new Clue(run.toString(), leading))), optional ? NONE : inner);
        run.setLength(0);
        leading = false;
      }
    }
    return better(best, List.of(new Clue(run.toString(), leading)));
  }

  /** Takes a character that stands for itself, or returns -1. */
  private int literal() {
    char c = regex.charAt(at);
    if (c == '\\' && !Character.isLetterOrDigit(regex.charAt(at + 1))) {
      at += 2;
      return regex.charAt(at - 1);
    }
    return "\\^$.([".indexOf(c) >= 0 ? -1 : regex.charAt(at++);
  }

  private List<Clue> other(boolean leading) {
    char c = regex.charAt(at++);
    if (c == '(') {
      boolean negated = regex.startsWith("?!", at) || regex.startsWith("?<!", at);
      boolean behind = regex.startsWith("?<=", at);
      if (take('?')) {
        while (":=!>".indexOf(regex.charAt(at++)) < 0) {
          // The rest of what says which kind of group it is.
        }
      }
      List<Clue> inner = alternatives(leading && !behind);
      at++;
      return negated ? NONE : inner;
    }
    if (c == '[') {
      skipPast(']');
    } else if (c == '\\' && regex.charAt(at++) == 'p') {
      skipPast('}');
    }
    return NONE;
  }

  /** Returns whether what came before the quantifier may be absent. */
  private boolean skipQuantifier() {
    boolean optional = regex.startsWith("{0", at);
    if (take('{')) {
      skipPast('}');
    } else if (take('?') || take('*')) {
      optional = true;
    } else if (!take('+')) {
      return false;
    }
    if (!take('+')) {
      take('?');
    }
    return optional;
  }

  private void skipPast(char close) {
    while (!take(close)) {
      at += regex.charAt(at) == '\\' ? 2 : 1;
    }
  }

  private boolean take(char c) {
    boolean next = at < regex.length() && regex.charAt(at) == c;
    at += next ? 1 : 0;
    return next;
  }

  private static List<Clue> better(List<Clue> a, List<Clue> b) {
    int difference = weakest(b) - weakest(a);
    return difference > 0 || (difference == 0 && b.size() < a.size()) ? b : a;
  }

  private static int weakest(List<Clue> clues) {
    int weakest = Integer.MAX_VALUE;
    for (Clue clue : clues) {
      weakest = Math.min(weakest, clue.strength());
    }
    return weakest;
  }
}
