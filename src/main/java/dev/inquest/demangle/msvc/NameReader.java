package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads qualified names, which are mangled innermost part first. */
final class NameReader {
  private static final Piece.Text NOTHING = new Piece.Text("");

  /** A symbol's own name. Some are complete only once its class or its type has been read. */
  record Identifier(Kind kind, Piece name, Piece arguments) {
    enum Kind {
      PLAIN,
      CONSTRUCTOR,
      DESTRUCTOR,
      CONVERSION
    }

    @SuppressWarnings("ReferenceEquality")
    Piece complete(List<Piece> scopes, @Nullable Type type) {
      if (kind == Kind.PLAIN) {
        return arguments == NOTHING ? name : Piece.of(name, arguments);
      }
      if (kind != Kind.CONVERSION && !scopes.isEmpty()) {
        return Piece.of(kind == Kind.DESTRUCTOR ? "~" : "", scopes.getFirst(), arguments);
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
    return plain(in.take("__K") ? Piece.of("operator \"\"", word()) : Piece.of(Operators.read(in)));
  }

  private static Identifier plain(Piece name) {
    return new Identifier(Identifier.Kind.PLAIN, name, NOTHING);
  }

  private static Identifier special(Identifier.Kind kind) {
    return new Identifier(kind, NOTHING, NOTHING);
  }

  private Identifier template() {
    g.budget.enter();
    BackReferences outer = g.backReferences;
    g.backReferences = new BackReferences();
    Identifier template = identifier();
    Piece arguments = new Piece.TemplateArguments(g.values.arguments());
    g.backReferences = outer;
    g.budget.leave();
    return new Identifier(template.kind(), template.name(), arguments);
  }

  Piece typeName() {
    Piece name = unqualified();
    return qualify(scopes(), name);
  }

  static Piece qualify(List<Piece> scopes, Piece name) {
    return scopes.isEmpty() ? name : new Piece.Qualified(scopes, name);
  }

  /** Up to the closing {@code @}, and innermost first. */
  List<Piece> scopes() {
    List<Piece> scopes = new ArrayList<>();
    while (!in.take('@')) {
      scopes.add(in.peek() == '?' && in.peek(1) != '$' ? namelessScope() : unqualified());
    }
    return scopes;
  }

  Piece unqualified() {
    if (!in.take("?$")) {
      return simple();
    }
    Piece instance = template().complete(List.of(), null);
    Piece.Text spelled = g.printer.spell(instance);
    g.backReferences.addName(spelled);
    return new Piece.Instance(instance, spelled);
  }

  void remember(Piece name) {
    if (g.backReferences.takesNames()) {
      g.backReferences.addName(g.printer.spell(name));
    }
  }

  private Piece namelessScope() {
    if (in.take("?A")) {
      g.backReferences.addName(in.take('@') ? NOTHING : word());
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
      return g.backReferences.name(in.digit());
    }
    Piece.Text name = word();
    g.backReferences.addName(name);
    return name;
  }

  private Piece.Text word() {
    int start = in.at;
    int end = in.skipPast('@');
    if (end == start) {
      throw new Refusal();
    }
    return new Piece.Text(in.bytes, start, end);
  }
}
