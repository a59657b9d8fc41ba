package dev.inquest.reduce.steps;

import dev.inquest.reduce.syntax.Code;
import dev.inquest.reduce.syntax.Edit;
import dev.inquest.reduce.syntax.Item;
import dev.inquest.reduce.syntax.TokenRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Gives every name that the code declares a short one. */
public final class Renaming {
  /** Names that the compiler or the loader knows. */
  private static final Set<String> KNOWN =
      Set.of("main", "std", "self", "coroutine_traits", "coroutine_handle", "initializer_list");

  private static final String TYPES = "ABCDEFGHJKLMN";
  private static final String GENERICS = "TUVWXYZ";
  private static final String FUNCTIONS = "fghk";
  private static final String VALUES = "abcdeijmnpqrstuvwxyz";

  private Renaming() {}

  public static List<List<Edit>> of(Code code) {
    var letters = new LinkedHashMap<String, String>();
    var known = new HashSet<>(KNOWN);
    for (Item item : code.uses().items()) {
      if (item.protocol()) {
        known.add(code.text(item.name()));
      }
      String own =
          switch (item.kind()) {
            case TYPE, ALIAS -> TYPES;
            case FUNCTION -> FUNCTIONS;
            default -> VALUES;
          };
      item.declares().forEach(at -> letters.putIfAbsent(code.text(at), own));
      for (int open : new int[] {item.generics(), item.parameters()}) {
        for (TokenRange parameter : code.elements(open)) {
          int name = code.parameterName(parameter);
          if (code.isName(name)) {
            letters.putIfAbsent(code.text(name), open == item.generics() ? GENERICS : VALUES);
          }
        }
      }
    }
    var taken = new HashSet<String>();
    var edits = new ArrayList<Edit>();
    letters.forEach(
        (name, choices) -> {
          if (name.length() > 2 && !known.contains(name) && !name.startsWith("__builtin")) {
            String fresh = fresh(code, choices, taken);
            var edit = new Edit(code).about(code.places(name).getFirst());
            code.places(name).forEach(at -> edit.replace(new TokenRange(at, at), fresh));
            code.places('"' + name + '"')
                .forEach(at -> edit.replace(new TokenRange(at, at), '"' + fresh + '"'));
            edits.add(edit);
          }
        });
    return List.of(edits);
  }

  private static String fresh(Code code, String letters, Set<String> taken) {
    for (int i = 0; ; i++) {
      String name =
          letters.charAt(i % letters.length())
              + (i < letters.length() ? "" : "" + i / letters.length());
      if (code.places(name).isEmpty() && !code.grammar.isKeyword(name) && taken.add(name)) {
        return name;
      }
    }
  }
}
