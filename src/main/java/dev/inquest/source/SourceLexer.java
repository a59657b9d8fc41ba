package dev.inquest.source;

import java.util.ArrayList;
import java.util.List;

/**
 * Splits source into tokens for highlighting. Give it a file's lines in order, as comments and
 * strings span lines.
 */
public final class SourceLexer {
  private final Language language;
  private int commentDepth;
  // What ends the string that the last line left open; empty outside strings.
  private String closingQuote = "";
  private boolean escapes;

  public enum Kind {
    KEYWORD,
    TYPE,
    NAME,
    NUMBER,
    STRING,
    COMMENT
  }

  public record Token(int start, int end, Kind kind) {}

  public SourceLexer(Language language) {
    this.language = language;
  }

  public List<Token> next(String line) {
    var tokens = new ArrayList<Token>();
    int at = 0;
    while (language != Language.OTHER && at < line.length()) {
      at = scan(line, at, tokens);
    }
    // Only Rust's plain strings go on over a line's end.
    if (closingQuote.equals("\"") && language != Language.RUST && !line.endsWith("\\")) {
      closingQuote = "";
    }
    return tokens;
  }

  private int scan(String line, int start, List<Token> tokens) {
    char c = line.charAt(start);
    if (commentDepth > 0) {
      return add(tokens, start, endOfComment(line, start), Kind.COMMENT);
    } else if (!closingQuote.isEmpty()) {
      return add(tokens, start, endOfString(line, start), Kind.STRING);
    } else if (line.startsWith("//", start)) {
      return add(tokens, start, line.length(), Kind.COMMENT);
    } else if (line.startsWith("/*", start)) {
      commentDepth = 1;
      return add(tokens, start, endOfComment(line, start + 2), Kind.COMMENT);
    }
    int body = openString(line, start);
    if (body > start) {
      return add(tokens, start, endOfString(line, body), Kind.STRING);
    } else if (c == '\'') {
      return character(line, start, tokens);
    } else if (Character.isDigit(c)) {
      return add(tokens, start, endOfWord(line, start + 1, "_.'"), Kind.NUMBER);
    } else if (c == '#' || c == '@') {
      return add(tokens, start, endOfWord(line, start + 1, "_"), Kind.NAME);
    } else if (!Character.isLetter(c) && c != '_') {
      return start + 1;
    }
    int end = endOfWord(line, start, "_");
    String word = line.substring(start, end);
    if (language.keywords.contains(word)) {
      return add(tokens, start, end, Kind.KEYWORD);
    } else if (language.types.contains(word)) {
      return add(tokens, start, end, Kind.TYPE);
    }
    boolean macro =
        language == Language.RUST && line.startsWith("!", end) && !line.startsWith("!=", end);
    return macro ? add(tokens, start, end + 1, Kind.NAME) : end;
  }

  /** Returns where the body of a string that opens here starts, or {@code at} if none does. */
  private int openString(String line, int at) {
    escapes = false;
    if (language == Language.C_FAMILY && line.startsWith("R\"", at)) {
      // A raw string's delimiter has at most 16 characters.
      int open = line.indexOf('(', at, Math.min(line.length(), at + 19));
      if (open > 0) {
        closingQuote = ")" + line.substring(at + 2, open) + "\"";
        return open + 1;
      }
    } else if (language == Language.RUST && line.charAt(at) == 'r') {
      int quote = at + 1;
      while (line.startsWith("#", quote)) {
        quote++;
      }
      if (line.startsWith("\"", quote)) {
        closingQuote = "\"" + line.substring(at + 1, quote);
        return quote + 1;
      }
    } else if (line.charAt(at) == '"') {
      escapes = true;
      closingQuote = language == Language.SWIFT && line.startsWith("\"\"\"", at) ? "\"\"\"" : "\"";
      return at + closingQuote.length();
    }
    return at;
  }

  private int endOfString(String line, int from) {
    int at = from;
    while (at < line.length() && !line.startsWith(closingQuote, at)) {
      at += escapes && line.charAt(at) == '\\' ? 2 : 1;
    }
    if (at >= line.length()) {
      return line.length();
    }
    at += closingQuote.length();
    closingQuote = "";
    return at;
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
  private static int character(String line, int start, List<Token> tokens) {
    boolean escaped = line.startsWith("\\", start + 1);
    int from = Math.min(line.length(), start + (escaped ? 3 : 2));
    int close = line.indexOf('\'', from, Math.min(line.length(), from + (escaped ? 9 : 1)));
    return close < 0 ? endOfWord(line, start + 1, "_") : add(tokens, start, close + 1, Kind.STRING);
  }

  private static int endOfWord(String line, int from, String marks) {
    int at = from;
    while (at < line.length()
        && (Character.isLetterOrDigit(line.charAt(at)) || marks.indexOf(line.charAt(at)) >= 0)) {
      at++;
    }
    return at;
  }

  private static int add(List<Token> tokens, int start, int end, Kind kind) {
    tokens.add(new Token(start, end, kind));
    return end;
  }
}
