package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drops a parameter at its declarations and at all of its uses. */
public final class Parameters {
  private static final int MOST_VALUES = 3;

  private Parameters() {}

  public static Stream<Edit> ofFunctions(Code code) {
    return Declarations.of(code, Kind.FUNCTION)
        .flatMap(
            function ->
                IntStream.range(0, code.elements(function.parameters()).size())
                    .mapToObj(index -> ofFunction(code, function, index)));
  }

  private static Edit ofFunction(Code code, Item function, int index) {
    var edit = new Edit(code);
    List<TokenRange> parameters = code.elements(function.parameters());
    boolean self = code.grammar == Grammar.RUST && Declarations.takesSelf(code, function);
    var passed = new ArrayList<TokenRange>();
    for (int at : code.places(code.text(function.name()))) {
      List<TokenRange> list = code.elements(Declarations.call(code, at));
      int position = self && code.is(at - 1, ".") ? index - 1 : index;
      if (position >= 0 && position < list.size() && list.size() <= parameters.size()) {
        edit.deleteElement(list.get(position));
        if (code.uses().itemAt(at).name() != at) {
          passed.add(list.get(position));
        }
      }
    }
    int name = code.parameterName(parameters.get(index));
    TokenRange body = function.body() < 0 ? new TokenRange(0, -1) : code.group(function.body());
    if (self && index == 0) {
      return new Edit(code);
    }
    if (name < 0 || code.places(code.text(name), body).isEmpty()) {
      return edit;
    }
    if (code.grammar != Grammar.RUST) {
      // It becomes a global, which is no shorter, but lets its argument go.
      return passed.isEmpty()
          ? new Edit(code)
          : edit.insert(
              function.top().range().first(),
              Declarations.join(withoutReference(code, parameters.get(index)), code.lex(";")));
    }
    if (passed.isEmpty()) {
      return new Edit(code);
    }
    Declarations.replaceAll(
        code,
        edit,
        body,
        code.text(name),
        Declarations.operand(code, code.tokens(passed.getFirst())));
    return edit;
  }

  private static List<Token> withoutReference(Code code, TokenRange parameter) {
    return code.tokens(parameter).stream()
        .filter(token -> !token.text().matches("&&?|const"))
        .toList();
  }

  public static Stream<Edit> ofTemplates(Code code) {
    return code.uses().items().reversed().stream()
        .filter(item -> item.generics() >= 0 && !item.specialization() && item.owner() == null)
        .flatMap(
            item ->
                IntStream.range(0, code.elements(item.generics()).size())
                    .boxed()
                    .flatMap(
                        index ->
                            values(code, item, index)
                                .map(value -> ofTemplate(code, item, index, value))));
  }

  /** What may stand for the parameter: an argument that it is given, or some simple type. */
  private static Stream<List<Token>> values(Code code, Item item, int index) {
    TokenRange parameter = code.elements(item.generics()).get(index);
    int name = code.parameterName(parameter);
    if (code.is(name, Token.Kind.LIFETIME)) {
      return Stream.of(code.lex("'static"));
    }
    if (code.find(parameter, "...") >= 0) {
      return Stream.of(List.of());
    }
    var values = new LinkedHashMap<String, List<Token>>();
    for (int at :
        item.name() < 0 ? List.<Integer>of() : Declarations.referencesOutside(code, item)) {
      List<TokenRange> arguments = code.elements(Declarations.arguments(code, at));
      if (index < arguments.size()) {
        values.put(code.text(arguments.get(index)), code.tokens(arguments.get(index)));
      }
    }
    int equals = code.find(parameter, "=");
    if (equals >= 0) {
      values.put("=", code.tokens(new TokenRange(equals + 1, parameter.last())));
    }
    if (values.isEmpty()) {
      Declarations.of(code, Kind.TYPE)
          .filter(type -> type.generics() < 0 && code.find(type.range(), "trait") < 0)
          .forEach(type -> values.put(code.text(type.name()), code.lex(code.text(type.name()))));
    }
    boolean used = name >= 0 && code.places(code.text(name), item.range()).size() > 1;
    return Stream.concat(
        values.values().stream().limit(used ? MOST_VALUES : 0),
        Stream.of(code.lex(code.grammar == Grammar.RUST ? "()" : "int")));
  }

  private static Edit ofTemplate(Code code, Item item, int index, List<Token> value) {
    var edit = new Edit(code);
    if (!code.isName(item.name())) {
      drop(code, edit, item, index, value);
      return edit;
    }
    int count = code.elements(item.generics()).size();
    for (int at : code.places(code.text(item.name()))) {
      Item user = code.uses().itemAt(at);
      int open = Declarations.arguments(code, at);
      List<TokenRange> arguments = code.elements(open);
      if (user.name() == at && !user.specialization()) {
        if (index < code.elements(user.generics()).size()) {
          drop(code, edit, user, index, value);
        }
      } else if (count == 1
          && user.kind() == Kind.OTHER
          && code.is(user.range().first(), "template")) {
        edit.delete(user);
      } else if (open >= 0) {
        if (count == 1) {
          edit.delete(at + 1, code.partner(open));
        } else if (index < arguments.size()) {
          edit.deleteElement(arguments.get(index));
        }
        // An impl, or a member defined outside its class, has the parameter too.
        boolean repeats = user.kind() == Kind.IMPL || user.owner() != null || user.specialization();
        List<TokenRange> own =
            code.elements(repeats && index < arguments.size() ? user.generics() : -1);
        for (int i = 0; i < own.size(); i++) {
          if (code.text(code.parameterName(own.get(i))).equals(code.text(arguments.get(index)))) {
            drop(code, edit, user, i, value);
          }
        }
      }
    }
    return edit;
  }

  private static void drop(Code code, Edit edit, Item item, int index, List<Token> value) {
    int open = item.generics();
    List<TokenRange> parameters = code.elements(open);
    if (parameters.size() == 1) {
      edit.delete(code.is(open - 1, "template") ? open - 1 : open, code.partner(open));
    } else {
      edit.deleteElement(parameters.get(index));
    }
    int name = code.parameterName(parameters.get(index));
    if (name >= 0) {
      Declarations.replaceAll(code, edit, item.range(), code.text(name), value);
    }
  }
}
