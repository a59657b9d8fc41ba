package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Takes declarations out of their namespaces, classes and impls. */
public final class Scopes {
  private Scopes() {}

  /** Joins neighbours; unwraps all but std, whose names the compiler knows; then each. */
  public static Stream<Edit> namespaces(Code code) {
    List<Item> all =
        code.uses().items().stream()
            .filter(item -> item.kind() == Kind.NAMESPACE && item.body() >= 0)
            .toList();
    List<String> names = all.stream().map(item -> code.text(item.name())).distinct().toList();
    var joined = new Edit(code);
    for (Item item : all) {
      int last = item.range().first() - 1;
      if (last >= 0
          && code.is(last, "}")
          && code.uses().itemAt(last).kind() == Kind.NAMESPACE
          && code.is(item.name(), code.text(code.uses().itemAt(last).name()))) {
        joined.delete(last, item.body());
      }
    }
    return Stream.concat(
        Stream.of(joined),
        Stream.concat(
                Stream.of(names.stream().filter(name -> !name.equals("std")).toList()),
                names.stream().map(List::of))
            .map(chosen -> unwrap(code, all, chosen)));
  }

  private static Edit unwrap(Code code, List<Item> namespaces, List<String> names) {
    var edit = new Edit(code);
    var qualifiers = new ArrayList<>(names);
    namespaces.stream()
        .filter(item -> names.contains(code.text(item.name())))
        .forEach(item -> edit.hoist(item.range(), code.inside(item.body())));
    if (code.grammar == Grammar.RUST
        && !names.isEmpty()
        && namespaces.stream().allMatch(item -> names.contains(code.text(item.name())))) {
      qualifiers.addAll(List.of("crate", "super", "self"));
      var imports = new HashSet<String>();
      for (Item item : code.uses().items()) {
        int use = item.kind() == Kind.IMPORT ? code.find(item.range(), "use") : -1;
        if (use >= 0
            && (qualifiers.contains(code.text(use + 1)) || !imports.add(code.text(item.range())))) {
          edit.delete(item);
        }
      }
    }
    for (String name : qualifiers) {
      for (int at : code.places(name)) {
        if (code.is(at + 1, "::") && !(code.grammar == Grammar.RUST && code.is(at - 2, "std"))) {
          edit.delete(at, at + 1);
        } else if (code.is(at - 2, "using")) {
          edit.delete(code.uses().itemAt(at));
        }
      }
    }
    return edit;
  }

  /** Moves the definition of a member to its declaration. */
  public static Stream<Edit> definitions(Code code) {
    return Stream.concat(Declarations.of(code, Kind.FUNCTION), Declarations.of(code, Kind.TYPE))
        .filter(item -> item.body() >= 0 && item.owner() != null)
        .flatMap(
            definition ->
                code.uses().types(Objects.requireNonNull(definition.owner())).stream()
                    .flatMap(type -> type.children.stream())
                    .filter(
                        member ->
                            member.body() < 0
                                && code.is(member.name(), code.text(definition.name())))
                    .map(member -> merge(code, member, definition)));
  }

  private static Edit merge(Code code, Item member, Item definition) {
    int from = definition.kind() == Kind.FUNCTION ? definition.parameters() : definition.name() + 1;
    int to = member.kind() == Kind.FUNCTION ? member.parameters() : member.name() + 1;
    return new Edit(code)
        .replace(
            new TokenRange(to, member.range().last()),
            code.tokens(new TokenRange(from, definition.range().last())))
        .delete(definition);
  }

  public static Stream<Edit> members(Code code) {
    if (code.grammar == Grammar.RUST) {
      return Declarations.of(code, Kind.FUNCTION)
          .filter(
              item ->
                  item.parent != null
                      && item.parent.kind() == Kind.IMPL
                      && item.parent.owner() == null)
          .map(method -> freeMethod(code, Objects.requireNonNull(method.parent), method));
    }
    return Stream.concat(
        Declarations.of(code, Kind.TYPE).map(type -> outOfNamespace(code, type)),
        outOfClasses(code));
  }

  /** The stand-ins for library types need not stay in std. */
  private static Edit outOfNamespace(Code code, Item type) {
    Item scope = Objects.requireNonNull(type.parent);
    var edit = new Edit(code);
    if (scope.kind() == Kind.NAMESPACE && scope.name() >= 0) {
      String name = code.text(scope.name());
      List<Integer> qualified =
          code.uses().references(type).stream().filter(at -> code.is(at - 2, name)).toList();
      var inside = new Edit(code);
      boolean usesSiblings = false;
      for (Item sibling : scope.children) {
        for (int at : sibling == type ? List.<Integer>of() : code.uses().references(sibling)) {
          if (type.range().contains(at) && !code.is(at - 1, "::")) {
            usesSiblings = true;
            inside.insert(at, code.lex(name + "::"));
          }
        }
      }
      qualified.forEach(at -> edit.delete(at - 2, at - 1));
      if (!qualified.isEmpty()) {
        edit.delete(type)
            .insert(
                usesSiblings ? scope.range().last() + 1 : scope.range().first(),
                inside.applyTo(type.range()));
      }
    }
    return edit;
  }

  private static Stream<Edit> outOfClasses(Code code) {
    return Declarations.of(code, Kind.TYPE)
        .filter(type -> !type.children.isEmpty() && type.children.getFirst().kind() != Kind.ELEMENT)
        .flatMap(
            type ->
                Stream.concat(
                    Stream.of(type).filter(_ -> type.generics() < 0).map(_ -> dissolve(code, type)),
                    type.children.stream()
                        .filter(
                            member ->
                                code.isName(member.name())
                                    && !(member.implicit() && member.kind() != Kind.VARIABLE))
                        .map(member -> lift(code, type, member))));
  }

  /** Turns a class's fields into globals and its methods into functions, and its uses into int. */
  private static Edit dissolve(Code code, Item type) {
    var edit = new Edit(code).hoist(type.range(), code.inside(type.body()));
    for (Item member : type.children) {
      if (member.name() < 0 || code.is(member.name(), code.text(type.name()))) {
        edit.delete(member);
      } else {
        free(code, edit, member);
        unqualify(code, edit, member);
      }
    }
    for (int at : Declarations.referencesOutside(code, type)) {
      if (!code.is(at + 1, "::")) {
        edit.replace(Declarations.path(code, at), "int");
      }
    }
    return edit;
  }

  private static Edit lift(Code code, Item type, Item member) {
    var own = new Edit(code);
    free(code, own, member);
    boolean mentionsClass = !code.places(code.text(type.name()), member.range()).isEmpty();
    var edit = new Edit(code).delete(member);
    unqualify(code, edit, member);
    return edit.insert(
        mentionsClass ? type.range().last() + 1 : type.range().first(),
        own.applyTo(member.range()));
  }

  /**
   * Deletes the specifiers that only a member can have, or that would keep it from being emitted.
   */
  private static void free(Code code, Edit edit, Item member) {
    int end = member.body() < 0 ? member.range().last() : member.body();
    for (int at = member.range().first(); at < end; at = code.after(at)) {
      boolean trailing = member.parameters() >= 0 && at > member.parameters();
      if (code.isAny(at, "static", "virtual", "override", "final", "mutable", "inline", "friend")
          || (trailing && code.isAny(at, "const", "&", "&&"))) {
        edit.delete(at, at);
      }
    }
  }

  private static void unqualify(Code code, Edit edit, Item member) {
    Declarations.referencesOutside(code, member)
        .forEach(at -> edit.delete(code.operandStart(at), at - 1));
  }

  /** The function takes over the generics of its impl, and its receiver if it uses that. */
  private static Edit freeMethod(Code code, Item impl, Item method) {
    var own = new Edit(code);
    List<Token> type = code.tokens(Declarations.selfType(code, impl));
    boolean takesSelf = Declarations.takesSelf(code, method);
    boolean usesSelf = code.places("self", method.range()).size() > 1;
    List<Token> borrow = List.of();
    if (takesSelf) {
      TokenRange self = code.elements(method.parameters()).getFirst();
      borrow =
          code.is(self.first(), "&")
              ? code.tokens(new TokenRange(self.first(), self.last() - 1))
              : borrow;
      if (usesSelf) {
        own.replace(self, Declarations.join(code.lex("this:"), borrow, type));
      } else {
        own.deleteElement(self);
      }
    }
    Declarations.replaceAll(code, own, method.range(), "self", code.lex("this"));
    Declarations.replaceAll(code, own, method.range(), "Self", type);
    if (impl.generics() >= 0 && method.generics() < 0) {
      own.insert(method.parameters(), code.tokens(code.group(impl.generics())));
    }
    int outer = code.find(new TokenRange(impl.range().first(), impl.body()), "where");
    if (outer >= 0 && method.body() >= 0) {
      int inner = code.find(method.range(), "where");
      var bounds =
          code.tokens(new TokenRange(outer, impl.body() - (code.is(impl.body() - 1, ",") ? 2 : 1)));
      if (inner < 0) {
        own.insert(method.body(), bounds);
      } else {
        own.replace(new TokenRange(inner, inner), Declarations.join(bounds, code.lex(",")));
      }
    }
    var edit = new Edit(code).delete(impl.children.size() == 1 ? impl : method);
    for (int at : Declarations.referencesOutside(code, method)) {
      int open = Declarations.call(code, at);
      if (usesSelf && code.is(at - 1, ".") && open >= 0) {
        edit.insert(
            open + 1,
            Declarations.join(
                borrow, code.tokens(new TokenRange(code.operandStart(at), at - 2)), code.lex(",")));
      }
      edit.delete(code.operandStart(at), at - 1);
    }
    return edit.insert(impl.range().last() + 1, own.applyTo(method.range()));
  }
}
