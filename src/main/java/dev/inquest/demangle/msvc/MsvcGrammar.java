package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.ManglingGrammar;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.mangling.WorkLimit;
import java.util.List;

/**
 * Reads {@code ?...}, and the {@code .?AV...} of type information. Microsoft publishes no grammar;
 * clang's MicrosoftMangle.cpp comments one. Names are spelled as by llvm-undname.
 */
public final class MsvcGrammar implements ManglingGrammar {
  private static final String[] ACCESS = {"private: ", "protected: ", "public: ", ""};

  private final MangledInput in;
  private final Printer.Detail detail;
  private final SpecialSymbols specials;
  final WorkLimit budget;
  final Printer printer;
  final NameReader names;
  final TypeReader types;
  final ValueReader values;
  BackReferences backReferences = new BackReferences();

  /** With {@code forStack}, a function has no access, storage, result or calling convention. */
  public MsvcGrammar(MangledInput in, Output out, WorkLimit budget, boolean forStack) {
    this.in = in;
    this.budget = budget;
    detail = forStack ? Printer.Detail.STACK : Printer.Detail.ALL;
    printer = new Printer(out, budget);
    specials = new SpecialSymbols(this, in);
    names = new NameReader(this, in);
    types = new TypeReader(this, in);
    values = new ValueReader(this, in);
  }

  @Override
  public void demangle() {
    backReferences = new BackReferences();
    boolean hashed = in.sees("??@");
    printer.printRoot(
        in.take('.') ? specials.ofType("`RTTI Type Descriptor Name'") : symbol(), detail);
    // The hash is the whole name, so llvm-undname drops any letters that are joined to it.
    while (hashed && Character.isLetter(in.peek())) {
      in.at++;
    }
  }

  SymbolDeclaration symbol() {
    budget.enter();
    SymbolDeclaration symbol;
    if (in.sees("??@")) {
      symbol = hashed();
    } else {
      in.expect('?');
      SymbolDeclaration special = specials.read();
      symbol = special == null ? declaration() : special;
    }
    budget.leave();
    return symbol;
  }

  /** MSVC replaces a name that is too long by its MD5. */
  private SymbolDeclaration hashed() {
    int start = in.skip(3 + 32);
    in.expect('@');
    in.take("??_R4@");
    return SymbolDeclaration.untyped(new Piece.Text(in.since(start)));
  }

  SymbolDeclaration declaration() {
    NameReader.Identifier identifier = names.identifier();
    List<Piece> scopes = names.scopes();
    if (!in.seesDigit()) {
      return function(scopes, identifier);
    }
    Piece name = identifier.complete(scopes, null);
    int storage = in.next() - '0';
    if (storage == 9) {
      return new SymbolDeclaration(
          false, "extern \"C\" ", null, NameReader.qualify(scopes, name), name);
    }
    if (storage > 4) {
      throw new Refusal();
    }
    String specifiers = storage < 3 ? ACCESS[storage] + "static " : "";
    return new SymbolDeclaration(
        false, specifiers, variableType(), NameReader.qualify(scopes, name), name);
  }

  /** The qualifiers after a pointer's type are those of what it points to. */
  private Type variableType() {
    Type type = types.type();
    if (!(type instanceof Type.Pointer pointer)) {
      return type.qualified(Qualifiers.read(in));
    }
    int own = pointer.qualifiers() | Qualifiers.readOfPointer(in);
    Type target = pointer.target().qualified(Qualifiers.read(in));
    if (pointer.owner() != null) {
      names.typeName();
    }
    return new Type.Pointer(
        pointer.symbol(), own, pointer.authentication(), pointer.owner(), target);
  }

  SymbolDeclaration function(List<Piece> scopes, NameReader.Identifier identifier) {
    String linkage = in.take("$$J0") ? "extern \"C\" " : "";
    if (!in.take("$$F")) { // C++/CLI's marks for managed code.
      in.take("$$H");
    }
    int code = in.next();
    int access;
    String storage;
    String adjustment = "";
    if (code == '$') {
      boolean extended = in.take('R');
      access = in.digit() / 2;
      storage = "virtual ";
      adjustment =
          (extended ? "`vtordispex{" + offset(true) + ", " + offset(true) + ", " : "`vtordisp{")
              + (offset(true) + ", " + offset(false) + "}'");
    } else {
      // Each access has eight letters: plain, static, virtual and thunk, each near and far.
      access = code >= 'A' && code <= 'Z' ? (code - 'A') / 8 : ACCESS.length;
      int kind = (code - 'A') % 8 / 2;
      storage = kind == 1 ? "static " : kind == 2 || (kind == 3 && access > 0) ? "virtual " : "";
      adjustment = kind == 3 ? "`adjustor{" + offset(false) + "}'" : "";
    }
    if (access >= (code == '$' ? 3 : ACCESS.length)) {
      throw new Refusal();
    }
    Type type = types.function(access < 3 && !storage.equals("static "));
    Piece name = identifier.complete(scopes, type);
    Piece qualified = NameReader.qualify(scopes, name);
    return new SymbolDeclaration(
        !adjustment.isEmpty(),
        ACCESS[access] + storage + linkage,
        type,
        adjustment.isEmpty() ? qualified : Piece.of(qualified, adjustment),
        name);
  }

  /** A digit for 1 to 10, or else hexadecimal in the letters A to P. */
  long unsigned() {
    if (in.seesDigit()) {
      return in.next() - '0' + 1L;
    }
    long value = 0;
    while (!in.take('@')) {
      value = value << 4 | nibble(in.next());
    }
    return value;
  }

  long signed() {
    return in.take('?') ? -unsigned() : unsigned();
  }

  /** An offset of 32 bits. */
  long offset(boolean isSigned) {
    int offset = (int) signed();
    return isSigned ? offset : Integer.toUnsignedLong(offset);
  }

  static int nibble(int letter) {
    if (letter < 'A' || letter > 'P') {
      throw new Refusal();
    }
    return letter - 'A';
  }
}
