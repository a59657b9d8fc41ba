package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tables, type information, guards, initialisers and literals. */
final class SpecialSymbols {
  private final MsvcGrammar g;
  private final MangledInput in;

  SpecialSymbols(MsvcGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  /** Null, with nothing read, if the symbol is an ordinary one. */
  @Nullable SymbolDeclaration read() {
    int start = in.at;
    if (!in.take("?_")) {
      return null;
    }
    int code = in.at;
    in.skip(in.peek() == '_' || in.peek() == 'R' ? 2 : 1);
    SymbolDeclaration symbol =
        switch (in.since(code)) {
          case "7" -> table("`vftable'");
          case "8" -> table("`vbtable'");
          case "S" -> table("`local vftable'");
          case "R4" -> table("`RTTI Complete Object Locator'");
          case "9" -> virtualCall();
          case "B" -> guard("`local static guard'");
          case "_J" -> guard("`local static thread guard'");
          case "C" -> literal();
          case "R0" -> typeDescriptor();
          case "R1" -> baseDescriptor();
          case "R2" -> typeInformation("`RTTI Base Class Array'");
          case "R3" -> typeInformation("`RTTI Class Hierarchy Descriptor'");
          case "_E" -> dynamic("`dynamic initializer for ");
          case "_F" -> dynamic("`dynamic atexit destructor for ");
          case "_N" -> parameterObject();
          default -> null;
        };
    in.at = symbol == null ? start : in.at;
    return symbol;
  }

  private Piece member(String name) {
    return NameReader.qualify(g.names.scopes(), new Piece.Text(name));
  }

  private SymbolDeclaration table(String title) {
    Piece name = member(title);
    if (!in.take('7')) {
      in.expect('6');
    }
    String qualifiers = (Qualifiers.spell(Qualifiers.read(in)) + " ").stripLeading();
    List<Piece> bases = new ArrayList<>();
    while (!in.take('@')) {
      bases.add(g.names.typeName());
    }
    return SymbolDeclaration.untyped(
        Piece.of(
            qualifiers,
            name,
            bases.isEmpty() ? "" : Piece.of("{for `", Piece.joined(bases, "'s `"), "'}")));
  }

  private SymbolDeclaration virtualCall() {
    Piece name = member("`vcall'");
    in.expect('$');
    in.expect('B');
    Piece slot = Piece.of(name, "{", Long.toUnsignedString(g.unsigned()), ", {flat}}");
    in.expect('A');
    return new SymbolDeclaration(
        true, (g.types.convention().strip() + " ").stripLeading(), null, slot, slot);
  }

  private SymbolDeclaration guard(String title) {
    Piece name = member(title);
    if (!in.take("4IA")) {
      in.expect('5');
    }
    long index = in.seesDigit() || (in.peek() >= '@' && in.peek() <= 'P') ? g.unsigned() : 0;
    return SymbolDeclaration.untyped(index == 0 ? name : Piece.of(name, "{", index, "}"));
  }

  private SymbolDeclaration parameterObject() {
    Piece value = g.values.value();
    in.expect('@');
    return SymbolDeclaration.untyped(Piece.of("`template parameter object for ", value, "'"));
  }

  private SymbolDeclaration literal() {
    in.expect('@');
    in.expect('_');
    return SymbolDeclaration.untyped(StringLiterals.read(g, in));
  }

  private SymbolDeclaration typeDescriptor() {
    SymbolDeclaration descriptor = ofType("`RTTI Type Descriptor'");
    in.expect('@');
    in.expect('8');
    return descriptor;
  }

  SymbolDeclaration ofType(String title) {
    var name = new Piece.Text(title);
    return new SymbolDeclaration(false, "", g.types.resultType(), name, name);
  }

  private SymbolDeclaration baseDescriptor() {
    String place =
        g.offset(false) + ", " + g.offset(true) + ", " + g.offset(false) + ", " + g.offset(false);
    return typeInformation("`RTTI Base Class Descriptor at (" + place + ")'");
  }

  private SymbolDeclaration typeInformation(String title) {
    Piece name = member(title);
    in.expect('8');
    return SymbolDeclaration.untyped(name);
  }

  /** It is for a variable that is given either by name, or as a whole symbol. */
  private SymbolDeclaration dynamic(String title) {
    boolean staticMember = in.peek(1) != '$' && in.take('?');
    SymbolDeclaration subject = g.declaration();
    if (subject.type() instanceof Type.Function function) {
      Piece name = Piece.of(title, "'", subject.name(), "''");
      return new SymbolDeclaration(subject.thunk(), subject.specifiers(), function, name, name);
    }
    in.expect('@');
    if (staticMember) {
      in.expect('@');
    }
    if (in.seesDigit()) {
      throw new Refusal();
    }
    Piece name = Piece.of(title, "`", subject, "''");
    return g.function(
        List.of(), new NameReader.Identifier(NameReader.Identifier.Kind.PLAIN, name, Piece.of()));
  }
}
