package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits any text into tokens. Comments and line markers go, except from plain text. */
final class SourceTokenizer {
  /** Without {@code >>}, which as often closes two lists. Longest first. */
  static final List<String> OPERATORS =
      List.of(
          "<=>", "<<=", "...", "..=", "->*", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||",
          "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<", "..");

  private static final Set<String> PREFIXES =
      Set.of("L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R", "b", "c", "r", "br", "cr");
  private static final Pattern LINE_MARKER = Pattern.compile("#\\s*+(?:line\\s++)?\\d");

  private final String text;
  private final Grammar grammar;
  private final Map<String, String> shared = new HashMap<>();
  private int at;

  private SourceTokenizer(String text, Grammar grammar) {
    this.text = text;
    this.grammar = grammar;
  }

  static List<Token> tokens(String text, Grammar grammar) {
    return new SourceTokenizer(text, grammar).all();
  }

  private List<Token> all() {
    var tokens = new ArrayList<Token>();
    long id = Token.reserve(text.length());
    // A UTF-8 byte order mark, read one character a byte.
    at = grammar != Grammar.PLAIN && text.startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
    while (true) {
      int end = at;
      boolean startsLine = skipSpace() || tokens.isEmpty();
      if (at >= text.length()) {
        return tokens;
      }
      int start = at;
      Kind kind = next(startsLine);
      String word = share(text.substring(start, at));
      if (kind == Kind.DIRECTIVE && LINE_MARKER.matcher(word).lookingAt()) {
        continue;
      }
      String gap =
          grammar == Grammar.PLAIN ? share(text.substring(end, start)) : start > end ? " " : "";
      tokens.add(
          new Token(
              kind == Kind.NAME && grammar.isKeyword(word) ? Kind.KEYWORD : kind, word, gap, id++));
    }
  }

  private String share(String word) {
    return shared.computeIfAbsent(word, same -> same);
  }

  /** Says whether a line ended. */
  private boolean skipSpace() {
    boolean newLine = false;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        newLine |= c == '\n';
        at++;
      } else if (grammar == Grammar.PLAIN) {
        break;
      } else if (text.startsWith("//", at)) {
        toLineEnd();
      } else if (text.startsWith("/*", at)) {
        blockComment();
      } else if (!splice()) {
        break;
      }
    }
    return newLine;
  }

  /** Steps over a backslash that joins two lines. */
  private boolean splice() {
    int length = text.startsWith("\\\n", at) ? 2 : text.startsWith("\\\r\n", at) ? 3 : 0;
    at += grammar.hasPreprocessor() ? length : 0;
    return grammar.hasPreprocessor() && length > 0;
  }

  private void toLineEnd() {
    while (!atLineEnd()) {
      at += splice() ? 0 : 1;
    }
  }

  private boolean atLineEnd() {
    return at >= text.length() || peek(0) == '\n' || text.startsWith("\r\n", at);
  }

  private void blockComment() {
    at += 2;
    for (int depth = 1; depth > 0 && at < text.length(); ) {
      if (text.startsWith("*/", at)) {
        depth--;
        at += 2;
      } else if (grammar == Grammar.RUST && text.startsWith("/*", at)) {
        depth++;
        at += 2;
      } else {
        at++;
      }
    }
  }

  private Kind next(boolean startsLine) {
    char c = peek(0);
    if (c == '#' && startsLine && grammar.hasPreprocessor()) {
      directive();
      return Kind.DIRECTIVE;
    }
    if (isDigit(c) || (c == '.' && isDigit(peek(1)) && grammar.hasPreprocessor())) {
      number();
      return Kind.NUMBER;
    }
    if (isWord(c)) {
      return wordOrPrefixedString();
    }
    if (c == '\'' && grammar == Grammar.RUST && isLifetime()) {
      at++;
      word();
      return Kind.LIFETIME;
    }
    if ((c == '"' || c == '\'') && grammar != Grammar.PLAIN && quoted()) {
      word();
      return Kind.STRING;
    }
    for (String operator : OPERATORS) {
      // In Rust two angle brackets open `<<T as A>::B as C>`.
      if (text.startsWith(operator, at) && !(grammar == Grammar.RUST && operator.equals("<<"))) {
        at += operator.length();
        return Kind.PUNCTUATION;
      }
    }
    at++;
    return Kind.PUNCTUATION;
  }

  private boolean isLifetime() {
    int length = 1;
    while (isWord(peek(length))) {
      length++;
    }
    return length > 1 && peek(length) != '\'';
  }

  private void directive() {
    while (!atLineEnd()) {
      if (text.startsWith("/*", at)) {
        blockComment();
      } else if (text.startsWith("//", at)) {
        toLineEnd();
      } else if (!(peek(0) == '"' && quoted()) && !splice()) {
        at++;
      }
    }
  }

  private void number() {
    for (at++; ; at++) {
      char c = peek(0);
      boolean point =
          c == '.'
              && (grammar.hasPreprocessor()
                  || isDigit(peek(1))
                  || (peek(1) != '.' && !isWord(peek(1))));
      boolean sign = (c == '+' || c == '-') && "eEpP".indexOf(peek(-1)) >= 0;
      boolean separator = c == '\'' && grammar.hasPreprocessor() && isWord(peek(1));
      if (!isWord(c) && !point && !sign && !separator) {
        return;
      }
    }
  }

  private Kind wordOrPrefixedString() {
    int start = at;
    word();
    if (at - start > 3 || grammar == Grammar.PLAIN) {
      return Kind.NAME;
    }
    String prefix = text.substring(start, at);
    if (!PREFIXES.contains(prefix)) {
      return Kind.NAME;
    }
    if (grammar == Grammar.RUST && prefix.endsWith("r")) {
      int hashes = 0;
      while (peek(hashes) == '#') {
        hashes++;
      }
      if (peek(hashes) == '"') {
        past("\"" + "#".repeat(hashes), at + hashes + 1);
        return Kind.STRING;
      }
      at += hashes == 1 ? 1 : 0;
      word();
      return Kind.NAME;
    }
    if (grammar != Grammar.RUST && prefix.endsWith("R") && peek(0) == '"') {
      int open = text.indexOf('(', at);
      past(")" + text.substring(at + 1, Math.max(open, at + 1)) + "\"", at + 1);
      return Kind.STRING;
    }
    return (peek(0) == '"' || peek(0) == '\'') && quoted() ? Kind.STRING : Kind.NAME;
  }

  private void past(String end, int from) {
    int found = text.indexOf(end, from);
    at = found < 0 ? text.length() : found + end.length();
  }

  /** A quotation mark that is never closed is left to be a token of its own. */
  private boolean quoted() {
    char mark = peek(0);
    boolean manyLines = grammar == Grammar.RUST && mark == '"';
    for (int i = at + 1; i < text.length() && (manyLines || text.charAt(i) != '\n'); i++) {
      if (text.charAt(i) == '\\') {
        i += text.startsWith("\r\n", i + 1) ? 2 : 1;
      } else if (text.charAt(i) == mark) {
        at = i + 1;
        return true;
      }
    }
    return false;
  }

  private void word() {
    while (isWord(peek(0))) {
      at++;
    }
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\n';
  }

  boolean isWord(char c) {
    return isWordPart(c) && (c != '$' || grammar != Grammar.RUST);
  }

  static boolean isWordPart(char c) {
    return c >= 128 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
