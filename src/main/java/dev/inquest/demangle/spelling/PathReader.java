package dev.inquest.demangle.spelling;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one qualified name, with its parameter list if it has one. */
final class PathReader {
  private static final String WORD_ENDS = "<([{` :*&,)@";
  private static final List<String> QUALIFIERS =
      List.of(" const", "const", " volatile", " restrict", " &&", " &", " mutable", " noexcept");

  private final Brackets brackets;
  private final String text;
  private final int depth;

  final List<NameComponent> path = new ArrayList<>();
  final int start;
  int at;

  /** Where the parameter list opens, or -1. */
  int parameters = -1;

  PathReader(Brackets brackets, int start, int depth) {
    this.brackets = brackets;
    this.start = start;
    this.depth = depth;
    text = brackets.text;
    at = start;
    do {
      part();
      parameters = brackets.opens(at, '(') ? at : -1;
      at = parameters < 0 ? at : brackets.after(at);
    } while (takeSeparator());
  }

  /** A function is a scope too, of its lambdas and static variables. */
  private boolean takeSeparator() {
    int next = at;
    for (String qualifier : parameters < 0 ? List.<String>of() : QUALIFIERS) {
      next += text.startsWith(qualifier, next) ? qualifier.length() : 0;
    }
    boolean more = text.startsWith("::", next) && brackets.at(next + 2) != '*';
    at = more ? next + 2 : at;
    return more;
  }

  private void part() {
    if (brackets.isOperator(at) && !text.startsWith("operator::", at)) {
      operator();
      return;
    }
    int from = at;
    if (brackets.opens(at)) {
      at = brackets.after(at);
      if (text.startsWith("::", at) && enclosing(from)) {
        return;
      }
    } else {
      skipWord();
    }
    String name = ofClass(PartNames.normal(text.substring(from, at)));
    if (brackets.at(at) == '@') { // A C++20 module and its partition, which MSVC does not show.
      do {
        at++;
        skipWord();
      } while (brackets.at(at) == ':' && brackets.at(at + 1) != ':');
    }
    var arguments = arguments();
    if (!name.isEmpty()) {
      path.add(new NameComponent(name, arguments));
    }
  }

  private void skipWord() {
    while (at < text.length()
        && (Character.isLetter(text.charAt(at)) || WORD_ENDS.indexOf(text.charAt(at)) < 0)) {
      at++;
    }
  }

  /** Reads a group that holds a path itself: MSVC's enclosing function, or Rust's self type. */
  private boolean enclosing(int opener) {
    if (brackets.at(opener) == '<' && (opener == start || text.startsWith("<impl ", opener))) {
      return selfType(opener);
    }
    String group = text.substring(opener, at);
    if (brackets.at(opener) != '`' || !PartNames.normal(group).equals(group)) {
      return false;
    }
    return splice(brackets.inside(opener));
  }

  private boolean selfType(int opener) {
    int closer = brackets.closer(opener);
    String type = brackets.inside(opener);
    boolean trait = brackets.find(" as ", opener + 1, closer) >= 0;
    if (type.startsWith("impl ")) {
      int word = brackets.find(" for ", opener + 1, closer);
      trait = word > opener + 5;
      type =
          trait
              ? text.substring(word + 5, closer) + " as " + text.substring(opener + 6, word)
              : type.substring(5);
      path.clear(); // The module of an impl block, which v0 names leave out.
    } else if (PartNames.isAngledPart(text, opener)) {
      return false;
    }
    boolean named = !type.isEmpty() && Brackets.isWord(type.charAt(0)) && !type.startsWith("dyn ");
    if (trait || !named || !splice(type)) {
      path.add(new NameComponent("<" + type + ">", null));
    }
    return true;
  }

  private boolean splice(String inner) {
    NameParts parts = DeclarationReader.read(inner, depth + 1);
    return parts != null && path.addAll(parts.path());
  }

  /** MSVC's names for constructors and destructors. */
  private String ofClass(String name) {
    if (path.isEmpty() || name.isEmpty() || Brackets.isWord(name.charAt(0))) {
      return name;
    }
    String owner = path.getLast().name();
    if (name.equals("{dtor}") || name.startsWith(" deleting d", 7)) {
      return "~" + owner;
    }
    return name.equals("{ctor}") ? owner : name;
  }

  /** Also steps over ABI tags, crate hashes and thunks' offsets. */
  private @Nullable List<String> arguments() {
    List<String> arguments = null;
    while (true) {
      boolean turbofish = text.startsWith("::<", at) && !PartNames.isAngledPart(text, at + 2);
      if (turbofish && brackets.opens(at + 2)) {
        at += 2;
      }
      if (!brackets.opens(at) || text.charAt(at) == '(') {
        return arguments;
      }
      arguments = text.charAt(at) == '<' ? brackets.items(at) : arguments;
      at = brackets.after(at);
    }
  }

  private void operator() {
    int keywordEnd = at + "operator".length();
    at = brackets.symbolEnd(at);
    String name = "operator" + text.substring(keywordEnd, at).strip();
    if (at > keywordEnd && !name.endsWith("\"")) {
      at += text.startsWith(" <", at) ? 1 : 0;
      path.add(new NameComponent(name, arguments()));
      return;
    }
    var arguments = arguments();
    int from = at;
    while (at < text.length() && !endsOperatorType()) {
      at = brackets.after(at);
    }
    String words = TypeShortener.ofOperator(text.substring(from, at));
    path.add(new NameComponent(words.isEmpty() ? name : name + " " + words, arguments));
  }

  private boolean endsOperatorType() {
    if (!brackets.opens(at, '(')) {
      return text.charAt(at) == ')';
    }
    int next = brackets.after(at);
    return brackets.at(next) != '(' && !text.startsWith("(anonymous", at);
  }
}
