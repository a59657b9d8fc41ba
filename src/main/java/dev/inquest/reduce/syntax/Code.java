package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source file as tokens, with its brackets matched. An index outside the file reads as an empty
 * token, so that a pattern can look around without checks. Text is one character a byte.
 */
public final class Code {
  private static final Set<String> BEFORE_ANGLE =
      Set.of(
          "template",
          "static_cast",
          "const_cast",
          "dynamic_cast",
          "reinterpret_cast",
          "impl",
          "for",
          "::");

  public final Grammar grammar;
  private final List<Token> tokens;
  private int @Nullable [] partners;
  private @Nullable Map<String, List<Integer>> places;
  private @Nullable Item outline;
  private @Nullable Uses uses;
  private @Nullable CodeFormatter layout;

  public Code(Grammar grammar, List<Token> tokens) {
    this.grammar = grammar;
    this.tokens = tokens;
  }

  public static Code of(String text, Grammar grammar) {
    return new Code(grammar, SourceTokenizer.tokens(text, grammar));
  }

  /** Tokens for an edit to put in. */
  public List<Token> lex(String text) {
    return SourceTokenizer.tokens(" " + text, grammar);
  }

  public int size() {
    return tokens.size();
  }

  public Token token(int index) {
    return tokens.get(index);
  }

  public List<Token> tokens(TokenRange range) {
    TokenRange real = clamp(range);
    return real.size() == 0 ? List.of() : tokens.subList(real.first(), real.last() + 1);
  }

  /** The part of a range that lies in the file. */
  TokenRange clamp(TokenRange range) {
    return new TokenRange(Math.clamp(range.first(), 0, size()), Math.min(range.last(), size() - 1));
  }

  public String text(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).text() : "";
  }

  /** The tokens with a space between each two, to compare. */
  public String text(TokenRange range) {
    return String.join(" ", tokens(range).stream().map(Token::text).toList());
  }

  public boolean is(int index, String text) {
    return text(index).equals(text);
  }

  public boolean isAny(int index, String... texts) {
    String found = text(index);
    for (String text : texts) {
      if (text.equals(found)) {
        return true;
      }
    }
    return false;
  }

  public boolean is(int index, Kind kind) {
    return index >= 0 && index < tokens.size() && tokens.get(index).kind() == kind;
  }

  public boolean isName(int index) {
    return is(index, Kind.NAME);
  }

  /** Where a name, keyword or lifetime stands. */
  public List<Integer> places(String word) {
    if (places == null) {
      places = new HashMap<>();
      for (int i = 0; i < size(); i++) {
        if (!is(i, Kind.PUNCTUATION)) {
          places.computeIfAbsent(text(i), _ -> new ArrayList<>()).add(i);
        }
      }
    }
    return places.getOrDefault(word, List.of());
  }

  public List<Integer> places(String word, TokenRange within) {
    List<Integer> all = places(word);
    int from = Collections.binarySearch(all, within.first());
    return all.subList(from < 0 ? -from - 1 : from, all.size()).stream()
        .takeWhile(within::contains)
        .toList();
  }

  /** The bracket that matches this one, angle brackets included; else the index itself. */
  public int partner(int index) {
    if (partners == null) {
      partners = matchBrackets();
    }
    return index >= 0 && index < partners.length ? partners[index] : index;
  }

  public boolean opens(int index, String bracket) {
    return is(index, bracket) && partner(index) > index;
  }

  public boolean closes(int index, String bracket) {
    return is(index, bracket) && partner(index) < index;
  }

  /** The index after this token or, if it opens brackets, after their end. */
  public int after(int index) {
    return Math.max(index, partner(index)) + 1;
  }

  public TokenRange group(int open) {
    return new TokenRange(open, partner(open));
  }

  public TokenRange inside(int open) {
    return new TokenRange(open + 1, partner(open) - 1);
  }

  /** The first of these tokens in the range and outside any brackets in it, or -1. */
  public int find(TokenRange range, String... texts) {
    for (int i = range.first(); i <= range.last(); i = after(i)) {
      if (isAny(i, texts)) {
        return i;
      }
    }
    return -1;
  }

  /** What the commas inside these brackets separate; nothing for -1. */
  public List<TokenRange> elements(int open) {
    var elements = new ArrayList<TokenRange>();
    int end = partner(open) - 1;
    for (int first = open + 1; first <= end; ) {
      int bar = is(first, "move") ? first + 1 : first;
      // A closure's parameters have commas of their own.
      int from = is(bar, "|") ? Math.max(first, find(new TokenRange(bar + 1, end), "|")) : first;
      int comma = find(new TokenRange(from, end), ",");
      int last = comma < 0 ? end : comma - 1;
      if (last >= first) {
        elements.add(new TokenRange(first, last));
      }
      first = last + 2;
    }
    return elements;
  }

  /** The token that names a function's or template's parameter, or -1. */
  public int parameterName(TokenRange parameter) {
    if (grammar == Grammar.RUST) {
      int end = find(parameter, ":", "=");
      int name = end < 0 ? parameter.last() : end - 1;
      return isName(name) || is(name, Kind.LIFETIME) || is(name, "self") ? name : -1;
    }
    int end = find(parameter, "=", "[");
    int name = end < 0 ? parameter.last() : end - 1;
    boolean typeOnly =
        name <= parameter.first()
            || isAny(name - 1, "::", "struct")
            || (name == parameter.first() + 1 && is(name - 1, "const"));
    return isName(name) && !typeOnly ? name : -1;
  }

  /** Where the qualified name that ends here starts, as in {@code typename A<B>::c}. */
  public int pathStart(int name) {
    int first = name;
    while (is(first - 1, "::") || (is(first - 1, "template") && is(first - 2, "::"))) {
      first -= is(first - 1, "::") ? 1 : 2;
      int before = closes(first - 1, ">") ? partner(first - 1) - 1 : first - 1;
      if (isName(before) || isAny(before, "Self", "self", "crate", "super")) {
        first = before;
      } else if (before < first - 1) {
        first = before + 1;
      } else {
        break;
      }
    }
    return first < name && is(first - 1, "typename") ? first - 1 : first;
  }

  /** Where the operand that ends here starts, as in {@code a.b(c)[d]}. */
  public int operandStart(int last) {
    int first = last;
    while (true) {
      if (partner(first) < first) {
        first = partner(first);
        if (!isName(first - 1) && !isAny(first - 1, ")", "]", "?") && !closes(first - 1, ">")) {
          return first;
        }
        first--;
      } else if (is(first, "?") && first > 0) {
        first--;
      } else if (isAny(first - 1, ".", "->") && first > 1) {
        first -= 2;
      } else {
        return pathStart(first);
      }
    }
  }

  /** The requires clause that starts here. */
  public TokenRange constraint(int requires) {
    int at = requires;
    do {
      at += is(at + 1, "!") ? 2 : 1;
      if (is(at, "requires")) {
        at = after(opens(at + 1, "(") ? after(at + 1) : at + 1);
        continue;
      }
      do {
        at = after(is(at, "::") ? at + 1 : at);
        at = opens(at, "<") ? after(at) : at;
      } while (is(at, "::"));
    } while (isAny(at, "&&", "||"));
    return new TokenRange(requires, Math.min(at, size()) - 1);
  }

  /** The declarations and statements, as a tree. */
  public Item outline() {
    if (outline == null) {
      outline =
          switch (grammar) {
            case C, CPP -> COutline.of(this);
            case RUST -> RustOutline.of(this);
            case PLAIN -> new Item(null, Item.Kind.NAMESPACE, 0, size() - 1);
          };
    }
    return outline;
  }

  public Uses uses() {
    if (uses == null) {
      uses = new Uses(this);
    }
    return uses;
  }

  public CodeFormatter layout() {
    if (layout == null) {
      layout = new CodeFormatter(this);
    }
    return layout;
  }

  /** Brackets that do not match are passed over, so that broken source still has a shape. */
  private int[] matchBrackets() {
    int[] found = new int[size()];
    Arrays.setAll(found, i -> i);
    int[] open = new int[size()];
    int depth = 0;
    var classes = new HashSet<String>();
    for (int i = 0; i < size(); i++) {
      String text = text(i);
      switch (text) {
        case "(", "[", "{" -> open[depth++] = i;
        case "struct", "class", "using" -> classes.add(text(i + 1));
        case "<" -> {
          if (mayOpenAngle(i, classes)) {
            open[depth++] = i;
          }
        }
        case ">" -> {
          if (depth > 0 && is(open[depth - 1], "<")) {
            found[i] = open[--depth];
            found[found[i]] = i;
          }
        }
        case ")", "]", "}", ";" -> {
          while (depth > 0 && is(open[depth - 1], "<")) {
            depth--;
          }
          String opener = text.equals(")") ? "(" : text.equals("]") ? "[" : "{";
          // A brace is trusted more than a parenthesis that was left open inside it.
          while (text.equals("}") && depth > 0 && !is(open[depth - 1], "{")) {
            depth--;
          }
          if (!text.equals(";") && depth > 0 && is(open[depth - 1], opener)) {
            found[i] = open[--depth];
            found[found[i]] = i;
          }
        }
        default -> {}
      }
    }
    return found;
  }

  /** People put spaces around a comparison, and not around template arguments. */
  private boolean mayOpenAngle(int index, Set<String> classes) {
    if (grammar == Grammar.C || grammar == Grammar.PLAIN || index + 1 >= size()) {
      return false;
    }
    if (BEFORE_ANGLE.contains(text(index - 1))) {
      return true;
    }
    boolean tightAfter = token(index + 1).gap().isEmpty();
    if (isName(index - 1)) {
      return tightAfter || token(index).gap().isEmpty() || classes.contains(text(index - 1));
    }
    return grammar == Grammar.RUST
        ? tightAfter && !isAny(index - 1, ")", "]") && !is(index - 1, Kind.NUMBER)
        : is(index - 1, "]") && is(index - 2, "[");
  }
}
