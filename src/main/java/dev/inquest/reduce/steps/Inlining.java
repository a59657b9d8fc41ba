package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts what an alias, variable or function stands for where it is used, and deletes it. */
public final class Inlining {
  private static final int MOST_CALLS = 3;

  private Inlining() {}

  public static Stream<Edit> aliases(Code code) {
    return Declarations.of(code, Kind.ALIAS).map(alias -> alias(code, alias));
  }

  private static Edit alias(Code code, Item alias) {
    var edit = new Edit(code);
    int end = alias.range().last();
    int equals = code.find(alias.range(), "=");
    int typedef = code.find(alias.range(), "typedef");
    boolean function = equals < 0 && code.opens(alias.name() + 1, "(");
    if (equals < 0 && (typedef < 0 || (!function && code.find(alias.range(), "(", ",") >= 0))) {
      return edit;
    }
    int bounds =
        function
            ? alias.name() + 1
            : code.find(new TokenRange(equals < 0 ? alias.name() : equals, end), "[");
    var suffix =
        bounds < 0 || code.grammar == Grammar.RUST
            ? new TokenRange(end, end - 1)
            : new TokenRange(bounds, end - 1);
    var type =
        equals < 0
            ? new TokenRange(typedef + 1, alias.name() - 1)
            : new TokenRange(equals + 1, suffix.first() - 1);
    boolean all = true;
    for (int at : Declarations.referencesOutside(code, alias)) {
      var values = new HashMap<String, List<Token>>();
      if (alias.isMember() && code.is(at - 1, "::") && !bindClass(code, alias, at - 2, values)) {
        all = false;
        continue;
      }
      Declarations.bind(
          code,
          code.elements(alias.generics()),
          code.elements(Declarations.arguments(code, at)),
          values);
      TokenRange path = Declarations.path(code, at);
      List<Token> tokens = Declarations.substitute(code, type, values);
      boolean qualifies = code.is(path.last() + 1, "::");
      if (qualifies && code.is(path.first() - 1, "typename") && code.is(type.first(), "typename")) {
        tokens = tokens.subList(1, tokens.size());
      }
      edit.replace(path, tokens);
      if (suffix.size() > 0) {
        edit.insert(
            path.last() + (code.isName(path.last() + 1) ? 2 : 1),
            Declarations.substitute(code, suffix, values));
      }
    }
    return all ? edit.delete(alias) : edit;
  }

  /**
   * Binds the parameters of a member's class, if the qualifier that ends here may be that class.
   */
  private static boolean bindClass(
      Code code, Item member, int last, Map<String, List<Token>> values) {
    Item owner = Objects.requireNonNull(member.parent);
    int open = code.closes(last, ">") ? code.partner(last) : -1;
    String qualifier = code.text(open < 0 ? last : open - 1);
    if (owner.kind() == Kind.IMPL || !qualifier.equals(code.text(owner.name()))) {
      return code.uses().types(qualifier).isEmpty();
    }
    List<TokenRange> arguments = code.elements(open);
    if (owner.specialization()) {
      List<TokenRange> pattern = code.elements(owner.name() + 1);
      for (int i = 0; i < Math.min(pattern.size(), arguments.size()); i++) {
        if (pattern.get(i).size() == 1 && code.isName(pattern.get(i).first())) {
          values.put(code.text(pattern.get(i)), code.tokens(arguments.get(i)));
        }
      }
    } else {
      Declarations.bind(code, code.elements(owner.generics()), arguments, values);
    }
    return true;
  }

  public static Stream<Edit> variables(Code code) {
    return Stream.concat(
        Declarations.of(code, Kind.VARIABLE).map(variable -> variable(code, variable)),
        Declarations.of(code, Kind.ELEMENT)
            .filter(_ -> code.grammar != Grammar.RUST)
            .map(enumerator -> enumerator(code, enumerator)));
  }

  private static Edit variable(Code code, Item variable) {
    int equals = code.find(variable.range(), "=");
    List<Integer> references = Declarations.referencesOutside(code, variable);
    boolean assigned =
        references.stream().anyMatch(at -> code.text(at + 1).matches("[-+*/%&|^]?=|\\+\\+|--"));
    if (equals < 0 || variable.declares().size() != 1 || references.isEmpty() || assigned) {
      return new Edit(code);
    }
    List<Token> value = code.tokens(new TokenRange(equals + 1, variable.range().last() - 1));
    return everywhere(code, variable, Declarations.operand(code, value));
  }

  private static Edit enumerator(Code code, Item enumerator) {
    int position = Objects.requireNonNull(enumerator.parent).children.indexOf(enumerator);
    TokenRange range = enumerator.range();
    return everywhere(
        code,
        enumerator,
        range.size() > 2
            ? Declarations.operand(
                code, code.tokens(new TokenRange(range.first() + 2, range.last())))
            : code.lex(String.valueOf(position)));
  }

  private static Edit everywhere(Code code, Item item, List<Token> value) {
    var edit = new Edit(code).delete(item);
    Declarations.referencesOutside(code, item)
        .forEach(at -> edit.replace(Declarations.withObject(code, at), value));
    return edit;
  }

  public static Stream<Edit> functions(Code code) {
    return Declarations.of(code, Kind.FUNCTION)
        .filter(function -> function.body() >= 0)
        .map(function -> function(code, function));
  }

  private static Edit function(Code code, Item function) {
    List<Integer> references = Declarations.referencesOutside(code, function);
    boolean rust = code.grammar == Grammar.RUST;
    TokenRange body = code.inside(function.body());
    boolean oneValue =
        rust
            ? code.find(body, ";") < 0 && body.size() > 0
            : code.is(body.first(), "return") && function.children.size() == 1;
    if (references.isEmpty() || references.size() > (oneValue ? MOST_CALLS : 1)) {
      return new Edit(code);
    }
    var edit = new Edit(code).delete(function);
    for (int at : references) {
      int open = Declarations.call(code, at);
      if (open < 0) {
        boolean anchor =
            rust && code.is(at + 1, "as") && code.elements(function.parameters()).isEmpty();
        return anchor
            ? edit.replace(code.uses().itemAt(at).range(), code.tokens(body))
            : new Edit(code);
      }
      var call = new TokenRange(code.operandStart(at), code.partner(open));
      Map<String, List<Token>> values = arguments(code, function, at, open);
      if (oneValue) {
        TokenRange value = rust ? body : new TokenRange(body.first() + 1, body.last() - 1);
        edit.replace(
            call, Declarations.operand(code, Declarations.substitute(code, value, values)));
      } else {
        // C has no block with a value, so the whole statement makes way.
        Item statement = code.uses().itemAt(at);
        edit.replace(
            rust || !statement.children.isEmpty() || !statement.isLocal()
                ? call
                : statement.range(),
            Declarations.substitute(code, code.group(function.body()), values));
      }
    }
    return edit;
  }

  private static Map<String, List<Token>> arguments(Code code, Item function, int name, int open) {
    var arguments = new ArrayList<>(code.elements(open));
    boolean onObject = code.isAny(name - 1, ".", "->");
    var object = new TokenRange(code.operandStart(name), name - 2);
    if (onObject && code.grammar == Grammar.RUST) {
      arguments.addFirst(object);
    }
    var values = new HashMap<String, List<Token>>();
    Declarations.bind(code, code.elements(function.parameters()), arguments, values);
    values.replaceAll((_, value) -> Declarations.operand(code, value));
    Declarations.bind(
        code,
        code.elements(function.generics()),
        code.elements(Declarations.arguments(code, name)),
        values);
    Item owner = Objects.requireNonNull(function.parent);
    if (owner.kind() == Kind.IMPL) {
      values.put("Self", code.tokens(Declarations.selfType(code, owner)));
    } else if (owner.kind() == Kind.TYPE && onObject && code.grammar != Grammar.RUST) {
      for (Item member : owner.children) {
        if (code.isName(member.name())
            && (member.kind() == Kind.VARIABLE || member.kind() == Kind.FUNCTION)) {
          values.putIfAbsent(
              code.text(member.name()),
              Declarations.join(
                  code.tokens(new TokenRange(object.first(), name - 1)),
                  List.of(code.token(member.name()))));
        }
      }
    }
    return values;
  }
}
