package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Item.Kind;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the declarations and statements of C and C++ from their brackets and a few keywords. Unlike
 * a parser it is never thrown by a construct that it does not know, of which library headers have
 * hundreds, and it reads a preprocessed file in milliseconds.
 */
final class COutline {
  private static final Set<String> CONTROL =
      Set.of("if", "else", "for", "while", "do", "switch", "try", "{");
  private static final Set<String> NOT_DECLARATIONS =
      Set.of(
          "return",
          "co_return",
          "co_await",
          "co_yield",
          "throw",
          "delete",
          "goto",
          "break",
          "continue",
          "new",
          "asm",
          "__asm__",
          "static_assert",
          "_Static_assert",
          "this",
          "sizeof");

  /** Members that range-for, coroutines, structured bindings and comparisons look up. */
  private static final Set<String> PROTOCOL =
      Set.of(
          "promise_type",
          "get_return_object",
          "get_return_object_on_allocation_failure",
          "initial_suspend",
          "final_suspend",
          "return_void",
          "return_value",
          "yield_value",
          "unhandled_exception",
          "await_transform",
          "await_ready",
          "await_suspend",
          "await_resume",
          "from_address",
          "address",
          "begin",
          "end");

  private static final Pattern HARMLESS =
      Pattern.compile("#\\s*+pragma\\s++(?:GCC|clang)\\s++(?:diagnostic|visibility|system_header)");

  private final Code code;

  private COutline(Code code) {
    this.code = code;
  }

  static Item of(Code code) {
    var file = new Item(null, Kind.NAMESPACE, 0, code.size() - 1);
    new COutline(code).items(file, file.range(), false);
    return file;
  }

  private void items(Item parent, TokenRange range, boolean block) {
    for (int at = range.first(); at <= range.last() && parent.depth < Item.DEEPEST; ) {
      var item = new Item(parent, Kind.OTHER, at, at);
      int label = labelEnd(at, range.last(), block);
      if (code.is(at, Token.Kind.DIRECTIVE)) {
        item.kind = Kind.DIRECTIVE;
        item.unnamed = HARMLESS.matcher(code.text(at)).lookingAt();
      } else if (label >= 0) {
        item.last = label;
      } else if (block && !startsDeclaration(at, range.last())) {
        statement(item, range.last());
      } else {
        declaration(item, range.last());
      }
      at = item.last + 1;
    }
  }

  private int labelEnd(int at, int end, boolean block) {
    if (block && code.is(at, "case")) {
      return code.find(new TokenRange(at, end), ":");
    }
    boolean label =
        code.isAny(at, "public", "private", "protected", "default") || (block && code.isName(at));
    return label && at < end && code.is(at + 1, ":") ? at + 1 : -1;
  }

  private boolean startsDeclaration(int at, int end) {
    if (code.is(at, Token.Kind.KEYWORD)) {
      return !CONTROL.contains(code.text(at))
          && !NOT_DECLARATIONS.contains(code.text(at))
          && !code.text(at).endsWith("_cast");
    }
    int next = at;
    while (next <= end && (code.isName(next) || code.is(next, "::"))) {
      boolean name = code.isName(next++);
      next = code.opens(next, "<") ? code.after(next) : next;
      if (name && !code.is(next, "::")) {
        while (code.isAny(next, "*", "&", "&&", "const")) {
          next++;
        }
        return code.isName(next);
      }
    }
    return false;
  }

  private void statement(Item item, int end) {
    item.kind = Kind.STATEMENT;
    boolean control = CONTROL.contains(code.text(item.first));
    int at = item.first;
    for (; at <= end; at = code.after(at)) {
      int next = code.after(at);
      boolean goesOn =
          code.isAny(next, "else", "catch")
              || (code.is(item.first, "do") && code.is(next, "while"));
      boolean endsBlock =
          control && code.is(at, "{") && !code.isAny(next, ";", ".", ",", "(") && isBlock(at);
      if ((code.is(at, ";") || endsBlock) && !goesOn) {
        break;
      }
    }
    item.last = Math.min(end, code.after(at) - 1);
    blocks(item, item.range());
  }

  private boolean isBlock(int brace) {
    return code.isAny(brace - 1, ")", "else", "do", "try", ";", "{", "}", ":", "mutable")
        || code.find(code.inside(brace), ";") >= 0;
  }

  /** The statements of the blocks and lambdas in a range. */
  private void blocks(Item item, TokenRange range) {
    for (int at = range.first(); at <= range.last(); at++) {
      if (code.is(at, "requires")) {
        // What follows looks like a block, but declares nothing.
        at = code.partner(code.opens(at + 1, "(") ? code.after(at + 1) : at + 1);
      } else if (code.opens(at, "{")
          && code.find(code.inside(at), ";", "if", "for", "while", "switch") >= 0) {
        items(item, code.inside(at), true);
        at = code.partner(at);
      }
    }
  }

  private void declaration(Item item, int end) {
    int at = item.first;
    while (code.is(at, "template") && code.opens(at + 1, "<")) {
      item.generics = at + 1;
      at = code.after(at + 1);
      at = code.is(at, "requires") ? code.constraint(at).last() + 1 : at;
    }
    int keyword = code.isAny(at, "inline", "export") ? at + 1 : at;
    boolean linkage = code.is(at, "extern") && code.opens(at + 2, "{");
    int stop = code.find(new TokenRange(at, end), "{", ";");
    if ((code.is(keyword, "namespace") || linkage) && code.opens(stop, "{")) {
      item.kind = Kind.NAMESPACE;
      item.name = code.isName(keyword + 1) ? keyword + 1 : -1;
      while (item.name >= 0 && code.is(item.name + 1, "::") && item.name + 2 < stop) {
        item.name += 2;
      }
      item.body = stop;
      item.last = code.partner(stop);
      items(item, code.inside(stop), false);
    } else {
      declarators(item, at, end);
      classify(item, at);
    }
  }

  /** Reads to the end of the declaration, noting its names, parameters and body on the way. */
  private void declarators(Item item, int start, int end) {
    int name = -1;
    boolean value = false;
    int at = start;
    for (; at <= end && !code.is(at, ";"); at = code.after(at)) {
      boolean head = !value && item.parameters < 0;
      if (code.is(at, ",") && item.initializers < 0) {
        declare(item, name);
        name = -1;
        value = false;
      } else if (value) {
        if (code.is(at, "requires")) {
          at = code.opens(at + 1, "(") ? code.after(at + 1) : at + 1;
        } else if (code.partner(at) > at) {
          blocks(item, code.group(at));
        }
      } else if (head && code.isAny(at, "struct", "class", "union", "enum")) {
        at = type(item, at, end);
      } else if (head && code.is(at, "operator")) {
        item.name = at;
        int open = code.find(new TokenRange(Math.min(at + 2, end), end), "(", ";");
        at = open < 0 ? at : open - 1;
        item.parameters = code.opens(open, "(") ? open : -1;
        name = -1;
      } else if (head && code.isName(at)) {
        name = at;
      } else if (head
          && code.opens(at, "(")
          && code.isAny(at + 1, "*", "&", "^")
          && !takesOperand(at - 1)) {
        name = firstName(code.inside(at), name);
        value = true;
      } else if (head && code.opens(at, "(") && name >= 0 && follows(at, name)) {
        item.parameters = item.isLocal() ? -1 : at;
        value = item.isLocal();
      } else if (code.is(at, "=") || (head && code.is(at, ":"))) {
        value = true;
      } else if (code.is(at, ":")) {
        item.initializers = item.initializers < 0 ? at : item.initializers;
      } else if (code.is(at, "requires")) {
        at = Math.min(end, code.constraint(at).last());
        at = Math.min(at, code.partner(at));
      } else if (code.opens(at, "{") && item.parameters >= 0 && !initializesMember(item, at)) {
        item.body = at;
        items(item, code.inside(at), true);
        while (code.is(code.after(at), "catch")) {
          at = code.after(code.after(at) + 1);
        }
        break;
      }
    }
    declare(item, name);
    item.last = Math.max(item.first, Math.min(end, code.after(at) - 1));
  }

  private boolean takesOperand(int keyword) {
    return code.isAny(
        keyword, "decltype", "__decltype", "typeof", "__typeof", "__typeof__", "static_assert");
  }

  private boolean follows(int parenthesis, int name) {
    return parenthesis == name + 1
        || (code.opens(name + 1, "<") && code.after(name + 1) == parenthesis);
  }

  private boolean initializesMember(Item function, int brace) {
    return function.initializers >= 0 && (code.isName(brace - 1) || code.is(brace - 1, ">"));
  }

  private int firstName(TokenRange range, int otherwise) {
    for (int at = range.first(); at <= range.last(); at++) {
      if (code.isName(at)) {
        return at;
      }
    }
    return otherwise;
  }

  private static void declare(Item item, int name) {
    if (name >= 0) {
      item.named(name);
    }
  }

  /** Reads {@code struct S : B {...}}, and returns the last token read or the brace. */
  private int type(Item item, int key, int end) {
    int at = code.isAny(key + 1, "class", "struct") ? key + 2 : key + 1;
    while (code.opens(at, "[") || (code.is(at, Token.Kind.KEYWORD) && code.opens(at + 1, "("))) {
      at = code.after(code.is(at, "[") ? at : at + 1);
    }
    int name = -1;
    // Before preprocessing, a macro may stand in front of the name.
    at += code.isName(at) && code.isName(at + 1) && code.isAny(at + 2, ":", "final") ? 1 : 0;
    while (code.isName(at)) {
      name = at;
      at = code.opens(at + 1, "<") ? code.after(at + 1) : at + 1;
      if (!code.is(at, "::")) {
        break;
      }
      at++;
    }
    at += code.is(at, "final") ? 1 : 0;
    int stop =
        at <= end && code.isAny(at, ":", "{", ";")
            ? code.find(new TokenRange(at, end), "{", ";")
            : -1;
    if (stop < 0 || code.isAny(key - 1, "friend", "template")) {
      return key + (code.isName(key + 1) && !code.isAny(key + 2, "::", "<") ? 1 : 0);
    }
    item.kind = Kind.TYPE;
    item.hasBases = code.is(at, ":");
    declare(item, name);
    if (!code.opens(stop, "{")) {
      return stop - 1;
    }
    item.body = stop;
    if (code.is(key, "enum")) {
      for (TokenRange range : code.elements(stop)) {
        var enumerator = new Item(item, Kind.ELEMENT, range.first(), range.last());
        enumerator.named(range.first());
        // It counts towards the values of those after it.
        enumerator.implicit = true;
      }
    } else {
      items(item, code.inside(stop), false);
    }
    return stop;
  }

  private void classify(Item item, int start) {
    var head = new TokenRange(start, item.body < 0 ? item.last : item.body);
    boolean instantiation =
        code.is(start, "template") || (code.is(start, "extern") && code.is(start + 1, "template"));
    item.friend = code.find(head, "friend") >= 0;
    item.overrides = code.find(head, "override", "final") >= 0 && item.kind != Kind.TYPE;
    item.unnamed = instantiation || code.isAny(start, "static_assert", "_Static_assert");
    // A friend that is defined elsewhere matters only while that is in use.
    boolean befriends = item.friend && item.body < 0 && !code.is(item.name, "operator");
    if (befriends) {
      item.subject =
          item.parameters < 0
              ? new TokenRange(code.find(head, "friend"), item.last)
              : new TokenRange(item.name, item.name);
    }
    if (item.unnamed || code.is(start + 1, "namespace") || befriends) {
      item.declares.clear();
      item.name = item.parameters = -1;
      item.kind = Kind.OTHER;
      return;
    }
    if (item.kind != Kind.TYPE) {
      if (code.is(start, "using")) {
        item.kind = code.find(head, "=") < 0 ? Kind.IMPORT : Kind.ALIAS;
      } else if (code.find(head, "typedef") >= 0) {
        item.kind = Kind.ALIAS;
        item.parameters = -1;
      } else if (item.name >= 0) {
        item.kind = item.parameters >= 0 ? Kind.FUNCTION : Kind.VARIABLE;
      }
    }
    if (item.kind == Kind.IMPORT && item.isMember() && inheritsConstructors(item.name)) {
      item.declares.clear();
      item.name = -1;
    }
    if (item.name < 0) {
      return;
    }
    int name = code.is(item.name - 1, "~") ? item.name - 1 : item.name;
    if (code.is(name - 1, "::") && item.kind != Kind.IMPORT && !item.isMember()) {
      item.owner = code.text(code.closes(name - 2, ">") ? code.partner(name - 2) - 1 : name - 2);
    }
    item.specialization = code.isName(item.name) && code.opens(item.name + 1, "<");
    if (item.specialization) {
      item.subject = code.inside(item.name + 1);
    } else if (item.kind == Kind.FUNCTION && !item.isMember() && item.owner == null) {
      item.subject = code.inside(item.parameters);
    }
    if (item.parent != null && item.isMember()) {
      // The compiler looks for the constants of the comparison categories.
      boolean field =
          item.kind == Kind.VARIABLE
              && (code.find(head, "static") < 0
                  || code.text(item.parent.name).endsWith("_ordering"));
      boolean spelled =
          code.is(item.name + 1, Token.Kind.PUNCTUATION)
              && !code.isAny(item.name + 1, "=", "(", "[", "->", "::");
      item.protocol = PROTOCOL.contains(code.text(item.name));
      item.implicit =
          field
              || (code.is(item.name, "operator") && !spelled)
              || code.is(item.name, code.text(item.parent.name))
              || item.protocol;
    } else if (code.is(item.name, "operator") && item.owner == null) {
      item.implicit = code.isAny(item.name + 1, "new", "delete");
    }
  }

  private boolean inheritsConstructors(int name) {
    return code.is(
        code.closes(name - 2, ">") ? code.partner(name - 2) - 1 : name - 2, code.text(name));
  }
}
