package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.Token;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Replaces a class or trait by a simpler stand-in. */
public final class TypeStandIns {
  private static final int MOST_OF_A_KIND = 2;

  private TypeStandIns() {}

  public static Stream<Edit> replacements(Code code) {
    return Stream.concat(
        Declarations.of(code, Kind.TYPE)
            .filter(type -> !type.specialization())
            .flatMap(type -> standIns(code, type)),
        Stream.of("typeof", "__typeof", "__typeof__")
            .flatMap(keyword -> code.places(keyword).stream())
            .filter(at -> code.opens(at + 1, "("))
            .flatMap(at -> ofTypeof(code, new TokenRange(at, code.partner(at + 1)))));
  }

  /** An int, or a function that returns one. */
  private static Stream<Edit> ofTypeof(Code code, TokenRange type) {
    return Stream.of(
        new Edit(code).replace(type, "int"),
        new Edit(code).replace(type, "int").insert(type.last() + 2, code.lex("()")));
  }

  private static Stream<Edit> standIns(Code code, Item type) {
    boolean rust = code.grammar == Grammar.RUST;
    var head =
        new TokenRange(type.range().first(), type.body() < 0 ? type.range().last() : type.body());
    var edits = new ArrayList<Edit>();
    boolean trait = rust && code.find(head, "trait") >= 0;
    edits.add(replace(code, type, code.lex(trait ? "Sized" : rust ? "()" : "int")));
    int colon = code.find(head, ":");
    if (colon >= 0 && type.body() >= 0) {
      int first = code.isAny(colon + 1, "public", "private", "protected") ? colon + 2 : colon + 1;
      int end = code.find(new TokenRange(first, type.body()), ",", "{", "where");
      List<Token> base = code.tokens(new TokenRange(first, end - 1));
      edits.add(rust ? replace(code, type, base) : alias(code, type, base));
    }
    if (code.grammar == Grammar.CPP) {
      type.children.stream()
          .filter(member -> member.kind() == Kind.VARIABLE && member.implicit())
          .limit(MOST_OF_A_KIND)
          .forEach(field -> edits.add(asField(code, type, field)));
    }
    Declarations.of(code, Kind.TYPE)
        .filter(other -> !trait && canStandIn(code, other, type))
        .limit(MOST_OF_A_KIND)
        .forEach(other -> edits.add(replace(code, type, nameOf(code, other))));
    return edits.stream();
  }

  private static Edit replace(Code code, Item type, List<Token> standIn) {
    var edit = new Edit(code);
    for (int declared : type.declares()) {
      for (int at : code.places(code.text(declared))) {
        Item user = code.uses().itemAt(at);
        boolean implemented = user.kind() == Kind.IMPL && code.text(at).equals(user.owner());
        boolean inherent =
            user.kind() == Kind.IMPL
                && user.owner() == null
                && Declarations.selfType(code, user).first() == at;
        if (implemented || inherent || (user.kind() == Kind.TYPE && user.declares().contains(at))) {
          edit.delete(user);
        } else {
          TokenRange path = Declarations.path(code, at);
          boolean tagged = code.isAny(path.first() - 1, "struct", "union", "enum", "class");
          boolean literal =
              code.grammar == Grammar.RUST && user.isLocal() && code.opens(path.last() + 1, "{");
          edit.replace(
              new TokenRange(
                  path.first() - (tagged ? 1 : 0),
                  literal ? code.partner(path.last() + 1) : path.last()),
              standIn);
        }
      }
    }
    return edit;
  }

  private static Edit alias(Code code, Item type, List<Token> target) {
    int first = type.generics() < 0 ? type.range().first() : code.after(type.generics());
    return new Edit(code)
        .replace(
            new TokenRange(first, type.range().last() - 1),
            Declarations.join(code.lex("using " + code.text(type.name()) + " ="), target));
  }

  /** A wrapper becomes what it wraps. */
  private static Edit asField(Code code, Item type, Item field) {
    int end = code.find(field.range(), "=", "{", ";");
    var whole = new TokenRange(field.range().first(), end - 1);
    Edit edit = alias(code, type, new Edit(code).delete(field.name(), field.name()).applyTo(whole));
    for (int at : Declarations.referencesOutside(code, field)) {
      if (code.is(at - 1, ".") && !type.range().contains(at)) {
        edit.delete(at - 1, at);
      }
    }
    return edit;
  }

  /** Whether one class has all the members that another has, constructors aside. */
  private static boolean canStandIn(Code code, Item other, Item type) {
    List<String> members = other.children.stream().map(member -> code.text(member.name())).toList();
    return other.generics() < 0
        && !other.isMember()
        && (other.range().last() < type.range().first() || code.grammar == Grammar.RUST)
        && code.find(other.range(), "trait") < 0
        && !code.is(other.name(), code.text(type.name()))
        && type.children.stream()
            .map(member -> code.text(member.name()))
            .allMatch(name -> members.contains(name) || code.is(type.name(), name));
  }

  private static List<Token> nameOf(Code code, Item type) {
    Item scope = Objects.requireNonNull(type.parent);
    boolean qualified =
        code.grammar == Grammar.CPP && scope.kind() == Kind.NAMESPACE && scope.name() >= 0;
    String prefix =
        code.grammar == Grammar.C
            ? code.text(type.name() - 1) + " "
            : qualified ? code.text(scope.name()) + "::" : "";
    return code.lex(prefix + code.text(type.name()));
  }
}
