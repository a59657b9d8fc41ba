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
import java.util.stream.Stream;

/** Deletes the optional parts of declarations. */
public final class Clauses {
  private static final List<String> WITH_OPERAND =
      List.of("__attribute__", "__declspec", "alignas", "__asm__", "noexcept", "explicit", "pub");
  private static final List<String> C_WORDS =
      List.of(
          "__extension__",
          "noexcept",
          "explicit",
          "constexpr",
          "inline",
          "__inline",
          "__restrict",
          "restrict",
          "override",
          "final",
          "virtual",
          "const",
          "volatile",
          "mutable",
          "static",
          "extern",
          "register");
  private static final List<String> RUST_WORDS = List.of("mut", "move", "unsafe");

  private Clauses() {}

  /**
   * Deletes an item's base classes, constraints, return type or initializer, which keep other
   * declarations alive.
   */
  static List<Edit> of(Code code, Item item) {
    var edits = new ArrayList<Edit>();
    TokenRange range = item.range();
    int end = item.body() < 0 ? range.last() : item.body();
    var head = new TokenRange(range.first(), end);
    if (item.kind() == Kind.NAMESPACE
        || item.kind() == Kind.STATEMENT
        || item.kind() == Kind.ELEMENT) {
      return edits;
    }
    if (code.grammar == Grammar.RUST) {
      int where = code.find(head, "where");
      if (where >= 0) {
        edits.add(new Edit(code).delete(where, end - 1));
      }
      int arrow = code.find(head, "->");
      if (arrow >= 0 && item.body() >= 0) {
        var edit = new Edit(code).delete(arrow, (where < 0 ? end : where) - 1);
        edits.add(
            code.isAny(range.last() - 1, ";", "{")
                ? edit
                : edit.insert(range.last(), code.lex(";")));
      }
      return edits;
    }
    int colon = code.find(head, ":");
    if (colon >= 0 && item.body() >= 0) {
      edits.add(new Edit(code).delete(colon, end - 1));
    }
    int requires = code.find(head, "requires");
    int equals = code.find(head, "=");
    if (equals >= 0 && code.find(head, "concept") >= 0) {
      if (end - equals > 2) {
        edits.add(new Edit(code).replace(new TokenRange(equals + 1, end - 1), "true"));
      }
    } else if (requires >= 0 && !item.specialization()) {
      edits.add(new Edit(code).delete(code.constraint(requires)));
    } else if (item.kind() == Kind.VARIABLE
        && equals >= 0
        && code.find(head, "auto", "constexpr") < 0) {
      edits.add(new Edit(code).delete(equals, end - 1));
    }
    if (item.kind() == Kind.FUNCTION && item.generics() >= 0) {
      // An unused template parameter with a default is there for SFINAE, as with enable_if.
      for (TokenRange parameter : code.elements(item.generics())) {
        int name = code.parameterName(parameter);
        if (code.find(parameter, "=") >= 0
            && (name < 0 || code.places(code.text(name), range).size() == 1)) {
          edits.add(new Edit(code).deleteElement(parameter));
        }
      }
    }
    return edits;
  }

  /** Attributes, access and the like, which can mostly go all at once. */
  public static List<List<Edit>> decorations(Code code) {
    boolean rust = code.grammar == Grammar.RUST;
    var batches = new ArrayList<List<Edit>>();
    var attributes = new ArrayList<Edit>();
    var access = new Edit(code);
    for (int at = 0; at < code.size(); at++) {
      if (rust
          ? code.is(at, "#") && code.opens(at + 1, "[")
          : code.opens(at, "[") && code.is(at + 1, "[")) {
        attributes.add(new Edit(code).delete(at, code.partner(rust ? at + 1 : at)));
      } else if (code.is(at, Token.Kind.KEYWORD)
          && code.isAny(at, "public", "private", "protected")) {
        access.delete(at, code.is(at + 1, ":") ? at + 1 : at);
      } else if (code.is(at, Token.Kind.KEYWORD)
          && code.is(at, "class")
          && !code.is(at - 1, "enum")
          && code.uses().itemAt(at).kind() == Kind.TYPE
          && code.uses().itemAt(at).name() == at + 1) {
        access.replace(new TokenRange(at, at), "struct");
      }
    }
    batches.add(attributes);
    batches.add(List.of(access));
    for (String word : WITH_OPERAND) {
      batches.add(
          keywords(code, word)
              .filter(at -> code.opens(at + 1, "(") || code.is(at, "pub"))
              .map(
                  at ->
                      new Edit(code)
                          .delete(at, code.opens(at + 1, "(") ? code.partner(at + 1) : at))
              .toList());
    }
    return batches;
  }

  /** A batch for each specifier. */
  public static List<List<Edit>> specifiers(Code code) {
    var batches = new ArrayList<List<Edit>>();
    for (String word : code.grammar == Grammar.RUST ? RUST_WORDS : C_WORDS) {
      batches.add(
          keywords(code, word)
              .filter(at -> !code.is(at + 1, "(") || !WITH_OPERAND.contains(word))
              .map(at -> new Edit(code).delete(at, at))
              .toList());
    }
    return batches;
  }

  private static Stream<Integer> keywords(Code code, String word) {
    return code.places(word).reversed().stream().filter(at -> code.is(at, Token.Kind.KEYWORD));
  }
}
