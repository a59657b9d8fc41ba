package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Code as readable text. Each declaration and statement has a line of its own, so that the line of
 * a diagnostic says which one it is about.
 */
public final class CodeFormatter {
  private static final int DEEPEST_INDENT = 16;
  private static final int LONGEST_INLINE_BLOCK = 24;

  /** The pairs of characters that would be read as one token, or start a comment. */
  private static final Set<String> FUSING =
      Stream.concat(SourceTokenizer.OPERATORS.stream(), Stream.of("//", "/*"))
          .map(operator -> operator.substring(0, 2))
          .collect(Collectors.toUnmodifiableSet());

  private final Code code;
  private final StringBuilder out = new StringBuilder();
  private final int[] offsets;
  private final List<Integer> lineStarts = new ArrayList<>(List.of(0));
  private final String text;

  /** An open bracket, and after what the lines directly inside it end; empty for one line. */
  private record Open(int close, String separator) {}

  CodeFormatter(Code code) {
    this.code = code;
    offsets = new int[code.size()];
    if (code.grammar == Grammar.PLAIN) {
      for (int i = 0; i < code.size(); i++) {
        Token token = code.token(i);
        boolean newNeighbour = i > 0 && code.token(i - 1).id() != token.id() - 1;
        write(i, token.gap().isEmpty() && newNeighbour && fuses(i) ? " " : token.gap());
      }
    } else {
      indented();
    }
    text = out.append('\n').toString();
  }

  public String text() {
    return text;
  }

  /** Where a token starts in the text. */
  int offset(int token) {
    return offsets[token];
  }

  public int lines() {
    return lineStarts.size();
  }

  /** The tokens of a line, counted from 1. */
  public TokenRange line(int number) {
    if (number < 1 || number > lines()) {
      return new TokenRange(0, -1);
    }
    return new TokenRange(
        lineStarts.get(number - 1), (number < lines() ? lineStarts.get(number) : code.size()) - 1);
  }

  private void indented() {
    var open = new ArrayDeque<>(List.of(new Open(-1, ";")));
    String step = code.grammar == Grammar.RUST ? "    " : "  ";
    int depth = 0;
    boolean newLine = false;
    for (int i = 0; i < code.size(); i++) {
      if (open.element().close() == i && !open.pop().separator().isEmpty()) {
        depth--;
        newLine = true;
      }
      boolean directive = code.is(i, Kind.DIRECTIVE);
      String indent = directive ? "" : step.repeat(Math.min(depth, DEEPEST_INDENT));
      write(i, i == 0 ? "" : newLine || directive ? "\n" + indent : space(i));
      String separator = open.element().separator();
      newLine = directive || code.is(i, separator) || (!separator.isEmpty() && endsLine(i));
      if (code.partner(i) > i) {
        open.push(new Open(code.partner(i), code.is(i, "{") ? separator(i) : ""));
        if (!open.element().separator().isEmpty()) {
          depth++;
          newLine = true;
        }
      }
    }
  }

  private String separator(int brace) {
    TokenRange inside = code.inside(brace);
    if (code.find(inside, ";", "fn", "impl", "struct", "trait", "namespace") >= 0) {
      return ";";
    }
    int nested = code.find(inside, "{");
    if (inside.size() <= LONGEST_INLINE_BLOCK && (nested < 0 || code.inside(nested).size() == 0)) {
      return "";
    }
    return nested >= 0 && code.grammar != Grammar.RUST && code.find(inside, ",") < 0 ? ";" : ",";
  }

  private boolean endsLine(int i) {
    return switch (code.text(i)) {
      case "}" ->
          code.isAny(i + 1, "#", "~", "[", "*", "{", "::")
              || ((code.is(i + 1, Kind.KEYWORD) || code.isName(i + 1))
                  && !code.isAny(i + 1, "else", "as", "catch")
                  && !code.isAny(i + 2, ";", ","));
      case ":" -> code.isAny(i - 1, "public", "private", "protected");
      case "]" ->
          code.grammar == Grammar.RUST
              && code.isAny(code.partner(i) - 1, "#", "!")
              && code.isAny(code.partner(i) - (code.is(code.partner(i) - 1, "!") ? 2 : 1), "#");
      default -> false;
    };
  }

  private String space(int i) {
    if (fuses(i)) {
      return " ";
    }
    if (code.isAny(i, ";", ",", ")", "]")
        || code.isAny(i - 1, "(", "[")
        || code.opens(i - 1, "<")
        || (code.closes(i, ">") && !code.is(i - 1, ">"))
        || (code.is(i - 1, "{") && code.is(i, "}"))) {
      return "";
    }
    boolean spaced =
        code.isAny(i - 1, ",", ":", ";", "=", "=>", "return", "if", "while", "where", "in", "as")
            || (code.isAny(i, "=", "=>") && !code.isAny(i - 1, "operator", ">"))
            || (code.is(i - 1, "for") && !code.is(i, "<"));
    return spaced && !code.is(i - 2, "operator") ? " " : code.token(i).gap();
  }

  private boolean fuses(int i) {
    String before = code.text(i - 1);
    if (before.isEmpty()) {
      return false;
    }
    char last = before.charAt(before.length() - 1);
    char first = code.text(i).charAt(0);
    if (code.is(i - 1, Kind.PUNCTUATION) && code.is(i, Kind.PUNCTUATION)) {
      // The lexer splits these, and a shift must not gain a space.
      boolean shift = last == first && (last == '>' || code.grammar == Grammar.RUST) && last != ':';
      return !shift && FUSING.contains("" + last + first);
    }
    return !code.is(i - 1, Kind.PUNCTUATION) && !code.is(i, Kind.PUNCTUATION);
  }

  private void write(int token, String gap) {
    breaks(gap, token);
    offsets[token] = out.append(gap).length();
    out.append(code.text(token));
    breaks(code.text(token), token + 1);
  }

  private void breaks(String piece, int nextToken) {
    for (int at = piece.indexOf('\n'); at >= 0; at = piece.indexOf('\n', at + 1)) {
      lineStarts.add(nextToken);
    }
  }
}
