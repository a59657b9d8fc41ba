package dev.inquest.text.match;

import java.util.ArrayList;
import java.util.List;

/**
 * Derives from a regular expression a set of literals, one of which any matching text must contain.
 * Their ASCII letters are in lower case.
 */
final class RequiredLiterals {
  /** Stands in a literal for the start of the text. */
  static final char START = '\0';

  /** Past this length, fewer literals are better than longer ones. */
  private static final int LONG_ENOUGH = 10;

  private static final int MOST_COMBINATIONS = 32;
  private static final int LARGEST_CLASS = 4;
  private static final List<String> EMPTY = List.of("");
  private static final Piece UNKNOWN = new Piece(EMPTY, false, EMPTY);

  /**
   * A piece of a pattern.
   *
   * @param starts each match starts with one of these
   * @param exact whether each match is one of them, and no more
   * @param needed the text holds one of these
   */
  private record Piece(List<String> starts, boolean exact, List<String> needed) {
    static Piece of(List<String> texts) {
      return new Piece(texts, true, texts);
    }
  }

  private final String regex;
  private int at;
  private boolean multiline;
  private boolean entangled;

  private RequiredLiterals(String regex) {
    this.regex = regex;
  }

  /** Holds the empty string if the pattern needs no literal. */
  static List<String> of(String regex) {
    return new RequiredLiterals(regex).alternatives().needed();
  }

  /**
   * The top-level alternatives of a pattern: {@code a|b(c|d)} gives {@code a} and {@code b(c|d)}.
   */
  static List<String> branches(String regex) {
    var reader = new RequiredLiterals(regex);
    var branches = new ArrayList<String>();
    do {
      int from = reader.at;
      reader.sequence();
      branches.add(regex.substring(from, reader.at));
    } while (reader.take('|'));
    // Flags and back references reach from one alternative into the next.
    return reader.entangled ? List.of(regex) : List.copyOf(branches);
  }

  static char lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char) (c + ' ') : c;
  }

  private Piece alternatives() {
    var starts = new ArrayList<String>();
    var needed = new ArrayList<String>();
    boolean exact = true;
    do {
      Piece branch = sequence();
      starts.addAll(branch.starts());
      needed.addAll(branch.needed());
      exact &= branch.exact();
    } while (take('|'));
    return new Piece(starts, exact, needed);
  }

  private Piece sequence() {
    List<String> starts = null;
    List<String> run = EMPTY;
    List<String> best = EMPTY;
    while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
      Piece piece = atom();
      List<String> ends = piece.exact() ? piece.starts() : EMPTY;
      if (isQuantifier(at)) {
        piece = quantified(piece);
        ends = piece.exact() || piece.equals(UNKNOWN) ? piece.starts() : ends;
      }
      best = better(better(best, run), piece.needed());
      boolean fits = run.size() * piece.starts().size() <= MOST_COMBINATIONS;
      run = fits ? joined(run, piece.starts()) : run;
      if (!fits || !piece.exact()) {
        starts = starts == null ? run : starts;
        best = better(best, run);
        run = ends;
      }
    }
    return new Piece(starts == null ? run : starts, starts == null, better(best, run));
  }

  private Piece atom() {
    var text = new StringBuilder();
    // A quantifier repeats only the last character, so that one is an atom of its own.
    for (int end; (end = literalEnd()) > 0 && (text.isEmpty() || !isQuantifier(end)); ) {
      text.append(lower(regex.charAt(end - 1)));
      at = end;
      if (isQuantifier(end)) {
        break;
      }
    }
    if (!text.isEmpty()) {
      return Piece.of(List.of(text.toString()));
    }
    return switch (regex.charAt(at++)) {
      case '(' -> group();
      case '[' -> characterClass();
      case '^' -> Piece.of(multiline ? EMPTY : List.of(String.valueOf(START)));
      case '$' -> Piece.of(EMPTY);
      case '\\' -> escape();
      default -> UNKNOWN;
    };
  }

  /** Where the next character ends if it stands for itself, or -1. */
  private int literalEnd() {
    char c = at < regex.length() ? regex.charAt(at) : ')';
    if (c == '\\') {
      return Character.isLetterOrDigit(regex.charAt(at + 1)) ? -1 : at + 2;
    }
    return "^$.([|)".indexOf(c) >= 0 || Character.isSurrogate(c) ? -1 : at + 1;
  }

  private Piece escape() {
    char c = regex.charAt(at++);
    entangled |= c == 'k' || Character.isDigit(c);
    switch (c) {
      case 'p', 'P', 'N' -> skipPast('}');
      case 'k' -> skipPast('>');
      case 'x' -> at = regex.charAt(at) == '{' ? regex.indexOf('}', at) + 1 : at + 2;
      case 'u' -> at += 4;
      case '0', 'c', 'Q' -> throw new IllegalArgumentException("\\" + c + " in " + regex);
      default -> {}
    }
    return c == 'b' ? Piece.of(EMPTY) : UNKNOWN;
  }

  private Piece group() {
    int from = at;
    if (take('?')) {
      while (":=!>)".indexOf(regex.charAt(at++)) < 0) {
        // The rest of what says which kind of group it is.
      }
    }
    String kind = regex.substring(from, at);
    multiline |= !kind.startsWith("?<") && kind.contains("m");
    if (kind.endsWith(")")) {
      entangled = true;
      return Piece.of(EMPTY);
    }
    Piece inner = alternatives();
    at++;
    if (kind.endsWith("!")) {
      return Piece.of(EMPTY);
    }
    return kind.endsWith("=") ? new Piece(EMPTY, true, inner.needed()) : inner;
  }

  private Piece characterClass() {
    var members = new ArrayList<String>();
    boolean listed = !take('^');
    for (int depth = 1, first = at; ; ) {
      char c = regex.charAt(at++);
      depth += c == '[' ? 1 : c == ']' && at > first + 1 ? -1 : 0;
      if (depth == 0) {
        return listed && members.size() <= LARGEST_CLASS ? Piece.of(members) : UNKNOWN;
      }
      listed &= depth == 1 && c != '&' && (c != '-' || at == first + 1 || regex.charAt(at) == ']');
      if (c == '\\') {
        c = regex.charAt(at++);
        listed &= !Character.isLetterOrDigit(c);
      }
      if (!members.contains(String.valueOf(lower(c)))) {
        members.add(String.valueOf(lower(c)));
      }
    }
  }

  private boolean isQuantifier(int index) {
    return index < regex.length() && "?*+{".indexOf(regex.charAt(index)) >= 0;
  }

  private Piece quantified(Piece piece) {
    boolean absent = regex.startsWith("{0", at);
    char quantifier = regex.charAt(at++);
    if (quantifier == '{') {
      skipPast('}');
    }
    if (!take('+')) {
      take('?');
    }
    if (quantifier == '?' && piece.exact()) {
      var texts = new ArrayList<>(piece.starts());
      texts.add("");
      return new Piece(texts, true, EMPTY);
    }
    return absent || quantifier == '?' || quantifier == '*'
        ? UNKNOWN
        : new Piece(piece.starts(), false, piece.needed());
  }

  private void skipPast(char close) {
    at = regex.indexOf(close, at) + 1;
  }

  private boolean take(char c) {
    boolean next = at < regex.length() && regex.charAt(at) == c;
    at += next ? 1 : 0;
    return next;
  }

  private static List<String> joined(List<String> claimsStack, List<String> tails) {
    var texts = new ArrayList<String>();
    for (String head : claimsStack) {
      for (String tail : tails) {
        texts.add(head.isEmpty() ? tail : head.concat(tail.replace(String.valueOf(START), "")));
      }
    }
    return texts;
  }

  private static List<String> better(List<String> a, List<String> b) {
    int difference = Math.min(shortest(b), LONG_ENOUGH) - Math.min(shortest(a), LONG_ENOUGH);
    difference = difference != 0 ? difference : a.size() - b.size();
    return (difference != 0 ? difference : shortest(b) - shortest(a)) > 0 ? b : a;
  }

  private static int shortest(List<String> literals) {
    int shortest = Integer.MAX_VALUE;
    for (String literal : literals) {
      // The start of the text, or one space, filters nothing.
      boolean telling = literal.length() > 1 || (!literal.isEmpty() && literal.charAt(0) > ' ');
      shortest = Math.min(shortest, telling ? literal.length() : 0);
    }
    return shortest;
  }
}
