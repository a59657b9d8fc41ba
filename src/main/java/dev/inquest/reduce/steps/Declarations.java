package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What the rewrites ask about declarations and their uses. */
final class Declarations {
  private Declarations() {}

  /** The named ones of a kind, last first. */
  static Stream<Item> of(Code code, Kind kind) {
    return code.uses().items().reversed().stream()
        .filter(item -> item.kind() == kind && code.isName(item.name()));
  }

  static List<Integer> referencesOutside(Code code, Item item) {
    return code.uses().references(item).stream().filter(at -> !item.range().contains(at)).toList();
  }

  /** The bracket that opens the template arguments after a name, or -1. */
  static int arguments(Code code, int name) {
    int open = code.is(name + 1, "::") ? name + 2 : name + 1;
    return code.opens(open, "<") ? open : -1;
  }

  /** A reference with its qualifiers and template arguments. */
  static TokenRange path(Code code, int name) {
    int open = arguments(code, name);
    return new TokenRange(code.pathStart(name), open < 0 ? name : code.partner(open));
  }

  /** The same, with the object of a member. */
  static TokenRange withObject(Code code, int name) {
    return new TokenRange(code.operandStart(name), path(code, name).last());
  }

  /** The parenthesis of the call that a name starts, or -1. */
  static int call(Code code, int name) {
    int open = path(code, name).last() + 1;
    return code.opens(open, "(") ? open : -1;
  }

  /** Gives each parameter the argument in its position, or else its default. */
  static void bind(
      Code code,
      List<TokenRange> parameters,
      List<TokenRange> arguments,
      Map<String, List<Token>> values) {
    for (int i = 0; i < parameters.size(); i++) {
      TokenRange parameter = parameters.get(i);
      int name = code.parameterName(parameter);
      int equals = code.find(parameter, "=");
      if (name >= 0 && i < arguments.size()) {
        values.put(code.text(name), code.tokens(arguments.get(i)));
      } else if (name >= 0 && equals >= 0) {
        values.put(
            code.text(name),
            substitute(code, new TokenRange(equals + 1, parameter.last()), values));
      }
    }
  }

  static List<Token> substitute(Code code, TokenRange range, Map<String, List<Token>> values) {
    var edit = new Edit(code);
    values.forEach((name, value) -> replaceAll(code, edit, range, name, value));
    return edit.applyTo(range);
  }

  static void replaceAll(Code code, Edit edit, TokenRange within, String name, List<Token> value) {
    for (int at : code.places(name, within)) {
      if (!code.isAny(at - 1, ".", "::")) {
        edit.replace(new TokenRange(at, at), value);
      }
    }
  }

  /** In parentheses, unless it is one operand. */
  static List<Token> operand(Code code, List<Token> tokens) {
    var alone = new Code(code.grammar, tokens);
    return tokens.isEmpty() || alone.operandStart(alone.size() - 1) == 0
        ? tokens
        : join(code.lex("("), tokens, code.lex(")"));
  }

  @SafeVarargs
  static List<Token> join(List<Token>... parts) {
    var tokens = new ArrayList<Token>();
    for (List<Token> part : parts) {
      tokens.addAll(part);
    }
    return tokens;
  }

  /** The type that an impl is for. */
  static TokenRange selfType(Code code, Item impl) {
    TokenRange subject = Objects.requireNonNullElse(impl.subject(), new TokenRange(0, -1));
    return new TokenRange(Math.max(subject.first(), code.find(subject, "for") + 1), subject.last());
  }

  static boolean takesSelf(Code code, Item function) {
    List<TokenRange> parameters = code.elements(function.parameters());
    return !parameters.isEmpty() && code.find(parameters.getFirst(), "self") >= 0;
  }
}
