package dev.inquest.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits source into tokens, for highlighting and for redaction. Give it a file's lines in order,
 * as comments and strings span lines.
 */
public final class SourceLexer {
  /** What opens a string. The group is what a raw string repeats at its end. */
  private static final Pattern C_STRING =
      Pattern.compile("(?:u8|[uUL])?(?:R\"([^()\\\\\\s]{0,16})\\(|\")");

  private static final Pattern RUST_STRING = Pattern.compile("[bc]?(?:r(#{0,255}+))?\"");
  private static final Pattern SWIFT_STRING = Pattern.compile("(#{1,255}+)?\"(?:\"\")?");
  private static final Pattern IR_STRING = Pattern.compile("()\"");

  private final Language language;
  private final Matcher opening;
  private int commentDepth;
  // What ends the string that the last line left open; empty outside strings.
  private String closingQuote = "";
  private boolean escapes;

  public enum Kind {
    KEYWORD,
    TYPE,
    /** A directive, an attribute, a macro of Rust or a value of IR. */
    NAME,
    NUMBER,
    STRING,
    COMMENT,
    IDENTIFIER,
    PUNCTUATION
  }

  /** {@code opening} and {@code closing} are the lengths of the quotes that a string has here. */
  public record Token(int start, int end, Kind kind, int opening, int closing) {
    Token(int start, int end, Kind kind) {
      this(start, end, kind, 0, 0);
    }
  }

  public SourceLexer(Language language) {
    this.language = language;
    opening =
        (switch (language) {
              case RUST -> RUST_STRING;
              case SWIFT -> SWIFT_STRING;
              case LLVM_IR -> IR_STRING;
              case C_FAMILY, OTHER -> C_STRING;
            })
            .matcher("");
  }

  /** The tokens of the next line that are highlighted. */
  public List<Token> next(String line) {
    return all(line).stream()
        .filter(token -> token.kind() != Kind.IDENTIFIER && token.kind() != Kind.PUNCTUATION)
        .toList();
  }

  /** Every token of the next line. */
  public List<Token> all(String line) {
    var tokens = new ArrayList<Token>();
    opening.reset(line);
    for (int at = 0; language != Language.OTHER && at < line.length(); ) {
      if (commentDepth == 0 && closingQuote.isEmpty() && Character.isWhitespace(line.charAt(at))) {
        at++;
      } else {
        tokens.add(scan(line, at));
        at = tokens.getLast().end();
      }
    }
    // Only Rust's plain strings go on over a line's end.
    if (closingQuote.equals("\"") && language != Language.RUST && !line.endsWith("\\")) {
      closingQuote = "";
    }
    return tokens;
  }

  private Token scan(String line, int start) {
    char c = line.charAt(start);
    boolean ir = language == Language.LLVM_IR;
    if (commentDepth > 0) {
      return new Token(start, endOfComment(line, start), Kind.COMMENT);
    } else if (!closingQuote.isEmpty()) {
      return string(line, start, start);
    } else if (ir ? c == ';' : line.startsWith("//", start)) {
      return new Token(start, line.length(), Kind.COMMENT);
    } else if (line.startsWith("/*", start)) {
      commentDepth = 1;
      return new Token(start, endOfComment(line, start + 2), Kind.COMMENT);
    } else if ("\"#RLUubcr".indexOf(c) >= 0 && opening.region(start, line.length()).lookingAt()) {
      open();
      return string(line, start, opening.end());
    } else if (c == '\'' && !ir) {
      return character(line, start);
    } else if (Character.isDigit(c)) {
      return new Token(start, endOfWord(line, start + 1, "_.'"), Kind.NUMBER);
    } else if (c == '#' || c == '@' || (ir && c == '%')) {
      return new Token(start, endOfWord(line, start + 1, ir ? "_.$-" : "_"), Kind.NAME);
    } else if (!Character.isLetter(c) && c != '_') {
      return new Token(start, start + 1, Kind.PUNCTUATION);
    }
    int end = endOfWord(line, start, "_");
    String word = line.substring(start, end);
    if (language.keywords.contains(word)) {
      return new Token(start, end, Kind.KEYWORD);
    } else if (language.types.contains(word)) {
      return new Token(start, end, Kind.TYPE);
    }
    boolean macro =
        language == Language.RUST && line.startsWith("!", end) && !line.startsWith("!=", end);
    return macro ? new Token(start, end + 1, Kind.NAME) : new Token(start, end, Kind.IDENTIFIER);
  }

  private void open() {
    escapes = opening.group(1) == null;
    String raw = escapes ? "" : opening.group(1);
    closingQuote =
        language == Language.C_FAMILY && !escapes
            ? ")" + raw + "\""
            : (opening.group().endsWith("\"\"\"") ? "\"\"\"" : "\"") + raw;
  }

  private Token string(String line, int start, int body) {
    int at = body;
    while (at < line.length() && !line.startsWith(closingQuote, at)) {
      at += escapes && line.charAt(at) == '\\' ? 2 : 1;
    }
    if (at >= line.length()) {
      return new Token(start, line.length(), Kind.STRING, body - start, 0);
    }
    int closing = closingQuote.length();
    closingQuote = "";
    return new Token(start, at + closing, Kind.STRING, body - start, closing);
  }

  private int endOfComment(String line, int from) {
    int at = from;
    while (at < line.length() && commentDepth > 0) {
      int change =
          line.startsWith("*/", at)
              ? -1
              : language != Language.C_FAMILY && line.startsWith("/*", at) ? 1 : 0;
      commentDepth += change;
      at += change == 0 ? 1 : 2;
    }
    return at;
  }

  // An apostrophe that does not close at once is a Rust lifetime.
  private static Token character(String line, int start) {
    boolean escaped = line.startsWith("\\", start + 1);
    int from = Math.min(line.length(), start + (escaped ? 3 : 2));
    int close = line.indexOf('\'', from, Math.min(line.length(), from + (escaped ? 9 : 1)));
    return close < 0
        ? new Token(start, endOfWord(line, start + 1, "_"), Kind.PUNCTUATION)
        : new Token(start, close + 1, Kind.STRING, 1, 1);
  }

  private static int endOfWord(String line, int from, String marks) {
    int at = from;
    while (at < line.length()
        && (Character.isLetterOrDigit(line.charAt(at)) || marks.indexOf(line.charAt(at)) >= 0)) {
      at++;
    }
    return at;
  }
}
