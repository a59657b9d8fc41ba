package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Reads types. */
final class TypeReader {
  private final MsvcGrammar g;
  private final MangledInput in;

  TypeReader(MsvcGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  Type type() {
    g.budget.enter();
    int c = in.next();
    Type type =
        switch (c) {
          case 'T' -> named("union ");
          case 'U' -> named("struct ");
          case 'V' -> named("class ");
          case 'W' -> {
            in.digit(); // The underlying type, which is always given as int.
            yield named("enum ");
          }
          case 'P', 'Q', 'R', 'S' -> pointer("*", c - 'P');
          case 'A' -> pointer("&", Qualifiers.NONE);
          case 'B' -> pointer("&", Qualifiers.VOLATILE);
          case 'Y' -> array();
          case '$' -> modern();
          case '?' -> placeholder();
          case '_' -> builtIn(extendedName(in.next()));
          default -> builtIn(basicName(c));
        };
    g.budget.leave();
    return type;
  }

  Type qualifiedType() {
    int qualifiers = Qualifiers.read(in);
    return type().qualified(qualifiers);
  }

  /** As a function's result is mangled, with its qualifiers after a question mark. */
  Type resultType() {
    return in.take('?') ? qualifiedType() : type();
  }

  private Type named(String keyword) {
    return new Type.Named(keyword, g.names.typeName(), Qualifiers.NONE);
  }

  private static Type builtIn(String name) {
    return new Type.Named(name, null, Qualifiers.NONE);
  }

  /** Such as {@code <auto>}. It shows no qualifiers. */
  private Type placeholder() {
    Type type = new Type.Placeholder(g.names.unqualified());
    in.expect('@');
    return type;
  }

  private Type modern() {
    if (in.take("$Q")) {
      return pointer("&&", Qualifiers.NONE);
    }
    if (in.take("$R")) {
      return pointer("&&", Qualifiers.VOLATILE);
    }
    if (in.take("$A6")) {
      return function(false);
    }
    if (in.take("$A8@@")) {
      return function(true);
    }
    in.expect('$');
    in.expect('T');
    return builtIn("std::nullptr_t");
  }

  private Type pointer(String symbol, int cv) {
    if (in.take('6')) {
      return new Type.Pointer(symbol, cv, "", null, function(false));
    }
    if (in.take('8')) {
      return new Type.Pointer(symbol, cv, "", g.names.typeName(), function(true));
    }
    int own = cv | Qualifiers.readOfPointer(in);
    String authentication =
        in.take("__ptrauth")
            ? "__ptrauth(" + g.unsigned() + ", " + g.unsigned() + ", " + g.unsigned() + ")"
            : "";
    boolean member = symbol.equals("*") && Qualifiers.isOfMember(in.peek());
    int qualifiers = Qualifiers.read(in);
    Piece owner = member ? g.names.typeName() : null;
    Type target = type();
    return new Type.Pointer(
        symbol, own, authentication, owner, (member ? bare(target) : target).qualified(qualifiers));
  }

  /** A member's qualifiers stand before its class, and replace those in its type. */
  private static Type bare(Type type) {
    return type instanceof Type.Pointer p
        ? new Type.Pointer(p.symbol(), Qualifiers.NONE, p.authentication(), p.owner(), p.target())
        : type;
  }

  private Type array() {
    var dimensions = new StringBuilder();
    long rank = g.unsigned();
    do {
      long size = g.unsigned();
      dimensions.append('[').append(size == 0 ? "" : Long.toUnsignedString(size)).append(']');
    } while (--rank != 0);
    int qualifiers = in.take("$$C") ? Qualifiers.read(in) : Qualifiers.NONE;
    return new Type.Array(dimensions.toString(), type(), qualifiers);
  }

  Type.Function function(boolean hasThis) {
    int qualifiers = Qualifiers.NONE;
    String reference = "";
    if (hasThis) {
      qualifiers = Qualifiers.readOfPointer(in);
      reference = in.take('G') ? " &" : in.take('H') ? " &&" : "";
      qualifiers |= Qualifiers.read(in);
    }
    String convention = convention();
    Type result = in.take('@') ? null : resultType();
    List<Piece> parameters = in.take('X') ? List.of(builtIn("void")) : parameters();
    boolean noexcept = in.take("_E");
    if (!noexcept) {
      in.expect('Z');
    }
    return new Type.Function(
        result, convention, parameters, qualifiers, (noexcept ? " noexcept" : "") + reference);
  }

  private List<Piece> parameters() {
    List<Piece> parameters = new ArrayList<>();
    while (!in.take('@')) {
      if (in.take('Z')) {
        parameters.add(new Piece.Text("..."));
        break;
      }
      boolean explicitObject = in.take("_V");
      Piece type = parameter();
      parameters.add(explicitObject ? Piece.of("this ", type) : type);
    }
    return parameters;
  }

  private Piece parameter() {
    if (in.seesDigit()) {
      return g.backReferences.type(in.digit());
    }
    int start = in.at;
    Type type = type();
    if (in.at - start > 1) {
      g.backReferences.addType(type);
    }
    return type;
  }

  String convention() {
    return switch (in.next()) {
      case 'A', 'B' -> "__cdecl";
      case 'C', 'D' -> "__pascal";
      case 'E', 'F' -> "__thiscall";
      case 'G', 'H' -> "__stdcall";
      case 'I', 'J' -> "__fastcall";
      case 'M', 'N' -> "__clrcall";
      case 'O', 'P' -> "__eabi";
      case 'Q' -> "__vectorcall";
      case 'S' -> "__attribute__((__swiftcall__)) ";
      case 'W' -> "__attribute__((__swiftasynccall__)) ";
      case 'K', 'L', 'U', 'V', 'w', 'x' -> ""; // Those that llvm-undname has no word for.
      default -> throw new Refusal();
    };
  }

  private static String basicName(int code) {
    return switch (code) {
      case 'C' -> "signed char";
      case 'D' -> "char";
      case 'E' -> "unsigned char";
      case 'F' -> "short";
      case 'G' -> "unsigned short";
      case 'H' -> "int";
      case 'I' -> "unsigned int";
      case 'J' -> "long";
      case 'K' -> "unsigned long";
      case 'M' -> "float";
      case 'N' -> "double";
      case 'O' -> "long double";
      case 'X' -> "void";
      default -> throw new Refusal();
    };
  }

  private static String extendedName(int code) {
    return switch (code) {
      case 'D' -> "__int8";
      case 'E' -> "unsigned __int8";
      case 'F' -> "__int16";
      case 'G' -> "unsigned __int16";
      case 'H' -> "__int32";
      case 'I' -> "unsigned __int32";
      case 'J' -> "__int64";
      case 'K' -> "unsigned __int64";
      case 'L' -> "__int128";
      case 'M' -> "unsigned __int128";
      case 'N' -> "bool";
      case 'P' -> "auto";
      case 'Q' -> "char8_t";
      case 'S' -> "char16_t";
      case 'T' -> "decltype(auto)";
      case 'U' -> "char32_t";
      case 'W' -> "wchar_t";
      default -> throw new Refusal();
    };
  }
}
