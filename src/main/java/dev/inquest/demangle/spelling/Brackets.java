package dev.inquest.demangle.spelling;

import java.util.ArrayList;
import java.util.List;

/**
 * Pairs the brackets of a demangled name. It tells {@code <} and {@code >} from operators, and
 * takes MSVC's {@code `quotes'} for brackets. What is left open runs to the end, as in a name that
 * was cut short.
 */
final class Brackets {
  private static final String OPENERS = "<([{`";
  private static final String CLOSERS = ">)]}'";
  private static final String OPERATOR = "operator";

  /** Longer ones come before their prefixes. */
  private static final String[] SYMBOLS =
      "() [] <=> <<= >>= ->* -> << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= \"\" < > + - * / % & | ^ ~ ! = ,"
          .split(" ");

  final String text;

  /** For an opener, the index of its closer; else zero. */
  private final int[] closers;

  Brackets(String text) {
    this.text = text;
    closers = new int[text.length()];
    int[] open = new int[text.length()];
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 'a' && c <= 'z' && c != 'o') {
        continue;
      }
      char innermost = depth == 0 ? 0 : text.charAt(open[depth - 1]);
      switch (c) {
        case 'o' -> i = isOperator(i) ? symbolEnd(i) - 1 : i;
        case '(', '[', '{', '`' -> open[depth++] = i;
        case '<' -> {
          if (opensAngle(i)) {
            open[depth++] = i;
          } else if (at(i + 1) == '<') {
            i++;
          }
        }
        case '>' -> {
          if (innermost == '<' && closesAngle(i)) {
            closers[open[--depth]] = i;
          }
        }
        case '\'' -> {
          if (innermost == '`' && at(i - 1) == ' ') {
            open[depth++] = i;
          } else if (innermost == '`' || innermost == '\'') {
            closers[open[--depth]] = i;
          } else if (at(i + 2) == '\'') {
            i += 2;
          }
        }
        case ')', ']', '}' -> {
          while (depth > 0 && text.charAt(open[depth - 1]) == '<') {
            depth--; // It was a comparison after all.
          }
          if (depth > 0 && text.charAt(open[depth - 1]) == OPENERS.charAt(CLOSERS.indexOf(c))) {
            closers[open[--depth]] = i;
          }
        }
        default -> {}
      }
    }
    while (depth > 0) {
      closers[open[--depth]] = text.length();
    }
  }

  /** The character there, or zero outside the text. */
  char at(int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : 0;
  }

  boolean opens(int index) {
    return index < closers.length && closers[index] != 0;
  }

  boolean opens(int index, char bracket) {
    return opens(index) && text.charAt(index) == bracket;
  }

  int closer(int opener) {
    return closers[opener];
  }

  /** The index after the character there, or after the whole group that it opens. */
  int after(int index) {
    return opens(index) ? Math.min(closers[index] + 1, text.length()) : index + 1;
  }

  String inside(int opener) {
    return text.substring(opener + 1, closers[opener]);
  }

  /** The first place of the word outside any group, or -1. */
  int find(String word, int from, int to) {
    for (int i = from; i < to; i = after(i)) {
      if (text.startsWith(word, i)) {
        return i;
      }
    }
    return -1;
  }

  /** Where the item of a list that starts at {@code from} ends. */
  int itemEnd(int from, int to) {
    int comma = find(",", from, to);
    return comma < 0 ? to : comma;
  }

  /** The comma-separated items of a group. */
  List<String> items(int opener) {
    List<String> items = new ArrayList<>();
    for (int from = opener + 1; from < closers[opener]; ) {
      int to = itemEnd(from, closers[opener]);
      items.add(text.substring(from, to).strip());
      from = to + 1;
    }
    return items;
  }

  boolean isOperator(int index) {
    return text.startsWith(OPERATOR, index)
        && !isWord(at(index - 1))
        && !isWord(at(index + OPERATOR.length()));
  }

  /**
   * Where the symbol after the keyword {@code operator} ends; without one, where the keyword does.
   */
  int symbolEnd(int keyword) {
    int keywordEnd = keyword + OPERATOR.length();
    int start = at(keywordEnd) == ' ' ? keywordEnd + 1 : keywordEnd;
    if (startsArguments(start + 1) && at(start) == '<') {
      return keywordEnd; // MSVC's operator<int> int
    }
    for (String symbol : SYMBOLS) {
      if (text.startsWith(symbol, start)) {
        boolean lessThan = symbol.equals("<<") && startsArguments(start + 2);
        return start + (lessThan ? 1 : symbol.length());
      }
    }
    return keywordEnd;
  }

  private boolean startsArguments(int index) {
    return isWord(at(index)) || text.startsWith("(anonymous", index);
  }

  static boolean isWord(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }

  private boolean opensAngle(int index) {
    char next = at(index + 1);
    if (next == ' ' || next == '=' || (next == '<' && at(index + 2) == ' ')) {
      return false;
    }
    return at(index - 1) != ')' || text.startsWith("()", index - 2);
  }

  private boolean closesAngle(int index) {
    boolean arrow = at(index - 1) == '-' && !text.startsWith("operator-", index - 9);
    return (!arrow || at(index - 2) == '-') && at(index + 1) != '=';
  }
}
