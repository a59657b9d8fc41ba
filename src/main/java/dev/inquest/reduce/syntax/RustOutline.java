package dev.inquest.reduce.syntax;

import dev.inquest.reduce.syntax.Item.Kind;

/** Finds the items, statements, fields and match arms of Rust, also inside macros. */
final class RustOutline {
  private final Code code;

  private RustOutline(Code code) {
    this.code = code;
  }

  static Item of(Code code) {
    var file = new Item(null, Kind.NAMESPACE, 0, code.size() - 1);
    new RustOutline(code).items(file, file.range());
    return file;
  }

  private void items(Item parent, TokenRange range) {
    for (int at = range.first(); at <= range.last() && parent.depth < Item.DEEPEST; ) {
      var item = new Item(parent, Kind.OTHER, at, at);
      if (code.is(at, "#") && code.is(at + 1, "!")) {
        item.last = Math.min(range.last(), code.after(at + 2) - 1);
      } else {
        item(item, keyword(at), range.last());
      }
      at = Math.max(at, item.last) + 1;
    }
  }

  /** Past the attributes, visibility and qualifiers. */
  private int keyword(int start) {
    int at = start;
    while (true) {
      if (code.isAny(at, "#", "pub") && code.partner(at + 1) > at + 1) {
        at = code.after(at + 1);
      } else if (code.is(at, "pub")
          || (code.is(at, Token.Kind.STRING) && code.is(at - 1, "extern"))
          || (code.is(at, "extern") && code.is(at + 1, Token.Kind.STRING))
          || (code.isAny(at, "const", "async", "unsafe", "default", "auto", "extern")
              && code.isAny(
                  at + 1, "fn", "impl", "trait", "unsafe", "async", "extern", "type", "auto"))) {
        at++;
      } else {
        return at;
      }
    }
  }

  private void item(Item item, int key, int end) {
    var rest = new TokenRange(key, end);
    boolean named = code.isName(key + 1) || code.is(key + 1, "$");
    String word = code.text(key);
    switch (word) {
      case "fn", "struct", "enum", "trait", "mod", "impl" -> braced(item, key, end);
      case "use" -> {
        endAt(item, code.find(rest, ";"), end);
        imports(item, new TokenRange(key + 1, item.last - 1));
      }
      case "type", "let", "static", "const" -> {
        endAt(item, code.find(rest, ";"), end);
        item.kind = word.equals("type") ? Kind.ALIAS : Kind.VARIABLE;
        int stop = code.find(item.range(), ":", "=", ";", "<");
        for (int at = key + 1; at < stop; at++) {
          if (code.isName(at) && !code.isAny(at + 1, "(", "::", "{")) {
            item.named(at);
          }
        }
        item.generics = code.opens(stop, "<") ? stop : -1;
        nested(item, new TokenRange(key, item.last));
      }
      default -> {
        if (word.equals("union") && named) {
          braced(item, key, end);
        } else {
          statement(item, key, end);
        }
      }
    }
  }

  private void endAt(Item item, int token, int end) {
    item.last = token < 0 ? end : Math.min(end, code.after(token) - 1);
  }

  private void braced(Item item, int key, int end) {
    int stop = code.find(new TokenRange(key, end), "{", ";");
    endAt(item, stop, end);
    item.body = code.opens(stop, "{") ? stop : -1;
    int next = key + 1;
    if (!code.is(key, "impl") && code.isName(next)) {
      item.named(next++);
    }
    if (code.opens(next, "<")) {
      item.generics = next;
      next = code.after(next);
    }
    item.kind =
        switch (code.text(key)) {
          case "fn" -> code.opens(next, "(") ? Kind.FUNCTION : Kind.OTHER;
          case "mod" -> Kind.NAMESPACE;
          case "impl" -> Kind.IMPL;
          default -> Kind.TYPE;
        };
    if (item.kind == Kind.FUNCTION) {
      item.parameters = next;
      item.implicit = item.depth == 1 && code.is(item.name, "main");
    } else if (item.kind == Kind.IMPL && stop > next) {
      int where = code.find(new TokenRange(next, stop), "where");
      item.subject = new TokenRange(next, (where < 0 ? stop : where) - 1);
      int target = code.find(item.subject, "for");
      if (target >= 0) {
        item.owner =
            code.text(code.closes(target - 1, ">") ? code.partner(target - 1) - 1 : target - 1);
      }
    }
    if (item.body >= 0 && code.isAny(key, "struct", "enum", "union")) {
      elements(item, item.body);
    } else if (item.body >= 0) {
      items(item, code.inside(item.body));
    }
  }

  private void imports(Item item, TokenRange path) {
    item.kind = Kind.IMPORT;
    if (code.closes(path.last(), "}") && item.depth < Item.DEEPEST) {
      for (TokenRange range : code.elements(code.partner(path.last()))) {
        imports(new Item(item, Kind.IMPORT, range.first(), range.last()), range);
      }
    } else {
      item.subject = new TokenRange(path.last(), path.last());
    }
  }

  private void statement(Item item, int key, int end) {
    item.kind = Kind.STATEMENT;
    boolean definesMacro = code.is(key, "macro_rules") && code.isName(key + 2);
    boolean endsWithBlock =
        definesMacro
            || code.isAny(key, "if", "for", "while", "loop", "match", "unsafe", "{")
            || code.is(key, Token.Kind.LIFETIME)
            || (code.is(key + 1, "!") && code.is(key + 2, "{"));
    int at = key;
    while (at <= end
        && !code.is(at, ";")
        && !(endsWithBlock
            && code.is(at, "{")
            && !code.isAny(code.after(at), "else", ".", "?", ";", "="))) {
      at = code.after(at);
    }
    endAt(item, at, end);
    if (definesMacro) {
      item.kind = Kind.OTHER;
      item.named(key + 2);
    }
    if (code.is(key, "$") && code.opens(key + 1, "(")) {
      items(item, code.inside(key + 1));
    } else {
      nested(item, new TokenRange(key, item.last));
    }
  }

  private void nested(Item item, TokenRange range) {
    for (int at = range.first(); at <= range.last() && item.depth < Item.DEEPEST; at++) {
      if (code.opens(at, "{")) {
        TokenRange inside = code.inside(at);
        boolean fields =
            code.isName(at + 1) && code.isAny(at + 2, ":", ",") && code.find(inside, ";") < 0;
        if (fields || code.find(inside, "=>") >= 0) {
          elements(item, at);
        } else {
          items(item, inside);
        }
        at = code.partner(at);
      }
    }
  }

  private void elements(Item parent, int brace) {
    int end = code.partner(brace) - 1;
    for (int first = brace + 1; first <= end; ) {
      int at = first;
      while (at <= end
          && !code.isAny(at, ",", ";")
          && !(code.is(at, "{") && code.is(at - 1, "=>"))) {
        at = code.after(at);
      }
      int last = Math.min(end, code.isAny(at, ",", ";") ? at - 1 : code.after(at) - 1);
      if (last >= first) {
        var element = new Item(parent, Kind.ELEMENT, first, last);
        if (parent.kind == Kind.TYPE && code.isName(keyword(first))) {
          element.named(keyword(first));
          element.implicit = true;
        } else {
          nested(element, element.range());
        }
      }
      first = last + (code.isAny(last + 1, ",", ";") ? 2 : 1);
    }
  }
}
