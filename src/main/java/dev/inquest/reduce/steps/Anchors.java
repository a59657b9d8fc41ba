package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Grammar;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.Item.Kind;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Makes the compiler emit a function that nothing calls. */
public final class Anchors {
  private Anchors() {}

  /**
   * The edits to try in turn. One is empty, for when nothing needs to be added.
   *
   * @param symbols demangled, so that an instance of a template has its arguments
   */
  public static List<Edit> of(Code code, List<Item> roots, Collection<String> symbols) {
    List<Item> functions =
        roots.stream()
            .filter(root -> root.kind() == Kind.FUNCTION && root.body() >= 0 && root.generics() < 0)
            .toList();
    if (code.grammar == Grammar.RUST) {
      return inMain(code, functions);
    }
    var edit = new Edit(code);
    functions.forEach(
        function -> edit.insert(function.range().first(), code.lex("__attribute__((used))")));
    symbols.stream()
        .flatMap(symbol -> instantiation(Code.of(symbol, code.grammar), symbol).stream())
        .findFirst()
        .ifPresent(text -> edit.insert(code.size(), code.lex(text)));
    return List.of(new Edit(code), edit);
  }

  /** A program needs a main, but not what that calls. */
  private static List<Edit> inMain(Code code, List<Item> functions) {
    var edits = new ArrayList<Edit>();
    for (Item main : code.outline().children) {
      if (code.is(main.name(), "main") && main.body() >= 0 && !functions.contains(main)) {
        var rest = new TokenRange(main.parameters(), main.range().last());
        edits.add(new Edit(code).replace(rest, "() {}"));
        functions.forEach(
            function ->
                edits.add(
                    new Edit(code)
                        .replace(rest, "() { drop(" + path(code, function) + " as usize); }")));
      }
    }
    edits.add(new Edit(code));
    return edits;
  }

  private static String path(Code code, Item item) {
    int name = item.kind() == Kind.IMPL ? Declarations.selfType(code, item).first() : item.name();
    return (item.parent == null || item.parent.parent == null ? "" : path(code, item.parent) + "::")
        + code.text(name);
  }

  private static Optional<String> instantiation(Code name, String symbol) {
    int open = name.find(new TokenRange(0, name.size() - 1), "(");
    if (name.closes(open - 1, ">")) {
      return Optional.of("template " + symbol + ";");
    }
    int colons = name.is(open - 2, "~") ? open - 3 : open - 2;
    return name.is(colons, "::") && name.closes(colons - 1, ">")
        ? Optional.of(
            "template struct "
                + new Code(name.grammar, name.tokens(new TokenRange(0, colons - 1))).layout().text()
                + ";")
        : Optional.empty();
  }
}
