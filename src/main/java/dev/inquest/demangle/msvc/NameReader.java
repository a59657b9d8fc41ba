package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads qualified names, which are mangled innermost part first. */
final class NameReader {
  private static final Piece NOTHING = new Piece.Text("");

  /** A symbol's own name. Some are complete only once its class or its type has been read. */
  record Identifier(Kind kind, Piece name, Piece arguments) {
    enum Kind {
      PLAIN,
      CONSTRUCTOR,
      DESTRUCTOR,
      CONVERSION
    }

    Piece complete(List<Piece> scopes, @Nullable Type type) {
      if (kind == Kind.PLAIN) {
        return Piece.of(name, arguments);
      }
      if (kind != Kind.CONVERSION && !scopes.isEmpty()) {
        return Piece.of(kind == Kind.DESTRUCTOR ? "~" : "", scopes.getLast(), arguments);
      }
      if (kind == Kind.CONVERSION
          && type instanceof Type.Function function
          && function.result() != null) {
        return Piece.of("operator", arguments, " ", function.result());
      }
      throw new Refusal();
    }
  }

  private final MsvcGrammar g;
  private final MangledInput in;

  NameReader(MsvcGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  Identifier identifier() {
    if (in.take("?$")) {
      return template();
    }
    if (!in.take('?')) {
      return plain(simple());
    }
    if (in.take('0') || in.take('1')) {
      return special(in.peek(-1) == '0' ? Identifier.Kind.CONSTRUCTOR : Identifier.Kind.DESTRUCTOR);
    }
    if (in.take('B')) {
      return special(Identifier.Kind.CONVERSION);
    }
    return plain(new Piece.Text(in.take("__K") ? "operator \"\"" + word() : Operators.read(in)));
  }

  private static Identifier plain(Piece name) {
    return new Identifier(Identifier.Kind.PLAIN, name, NOTHING);
  }

  private static Identifier special(Identifier.Kind kind) {
    return new Identifier(kind, NOTHING, NOTHING);
  }

  private Identifier template() {
    g.budget.enter();
    BackReferences outer = g.known;
    g.known = new BackReferences();
    Identifier template = identifier();
    Piece arguments = Piece.of("<", Piece.joined(g.values.arguments(), ", "), ">");
    g.known = outer;
    g.budget.leave();
    return new Identifier(template.kind(), template.name(), arguments);
  }

  Piece typeName() {
    Piece name = unqualified();
    return qualify(scopes(), name);
  }

  static Piece qualify(List<Piece> scopes, Piece name) {
    return scopes.isEmpty() ? name : Piece.of(Piece.joined(scopes, "::"), "::", name);
  }

  /** Up to the closing {@code @}, and outermost first. */
  List<Piece> scopes() {
    List<Piece> scopes = new ArrayList<>();
    while (!in.take('@')) {
      scopes.add(in.peek() == '?' && in.peek(1) != '$' ? namelessScope() : unqualified());
    }
    return scopes.reversed();
  }

  Piece unqualified() {
    if (!in.take("?$")) {
      return simple();
    }
    Piece instance = template().complete(List.of(), null);
    remember(instance);
    return instance;
  }

  void remember(Piece name) {
    if (g.known.takesNames()) {
      g.known.addName(g.printer.spell(name));
    }
  }

  private Piece namelessScope() {
    if (in.take("?A")) {
      g.known.addName(new Piece.Text(in.take('@') ? "" : word()));
      return new Piece.Text("`anonymous namespace'");
    }
    if (!seesBlock()) {
      return simple();
    }
    in.expect('?');
    String block = Long.toUnsignedString(g.unsigned());
    in.expect('?');
    return g.printer.spell(Piece.of("`", g.symbol(), "'::`", block, "'"));
  }

  /** A numbered block of a function: {@code ?1?} and then the function. */
  private boolean seesBlock() {
    int length = 1;
    while (in.peek(length) >= 'A' && in.peek(length) <= 'P') {
      length++;
    }
    boolean number = in.peek(length) == '@' || (length == 1 && MangledInput.isDigit(in.peek(1)));
    return number && in.peek(length + 1) == '?';
  }

  private Piece simple() {
    if (in.seesDigit()) {
      return g.known.name(in.next());
    }
    var name = new Piece.Text(word());
    g.known.addName(name);
    return name;
  }

  private String word() {
    int start = in.at;
    while (in.peek() != '@') {
      in.next();
    }
    if (in.at == start) {
      throw new Refusal();
    }
    String word = in.since(start);
    in.at++;
    return word;
  }
}
