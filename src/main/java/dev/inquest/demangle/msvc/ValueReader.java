package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Reads template arguments. C++20's values, which llvm-undname rejects, are spelled as in C++. */
final class ValueReader {
  private final MsvcGrammar g;
  private final MangledInput in;

  ValueReader(MsvcGrammar g, MangledInput in) {
    this.g = g;
    this.in = in;
  }

  List<Piece> arguments() {
    List<Piece> arguments = new ArrayList<>();
    while (!in.take('@')) {
      if (in.peek() != '$') {
        arguments.add(g.types.type());
      } else if (!takePackMark()) {
        arguments.add(argument());
      }
    }
    return arguments;
  }

  /** An empty pack, or the end of one. */
  private boolean takePackMark() {
    return in.take("$S") || in.take("$$V") || in.take("$$$V") || in.take("$$Z");
  }

  private Piece argument() {
    if (in.take("$M")) {
      g.types.type(); // What auto was deduced to be.
      return value();
    }
    if (in.take("$$Y")) {
      return g.names.typeName();
    }
    if (in.take("$$C")) {
      return g.types.qualifiedType();
    }
    in.take("$$B");
    return in.peek(1) != '$' && in.take('$') ? value() : g.types.type();
  }

  Piece value() {
    g.budget.enter();
    int kind = in.next();
    Piece value =
        switch (kind) {
          case '0' -> Piece.of(in.take('?') ? "-" : "", Long.toUnsignedString(g.unsigned()));
          case '1' -> in.peek() == '?' ? Piece.of("&", symbol()) : Piece.of("&");
          case 'E' -> g.symbol();
          case 'F', 'G' -> offsets(new ArrayList<>(), kind - 'F' + 2);
          case 'H', 'I', 'J' ->
              offsets(
                  new ArrayList<>(in.peek() == '?' ? List.of(symbol()) : List.of()),
                  kind - 'H' + 1);
          case 'A' -> Piece.of(Float.intBitsToFloat((int) g.unsigned()), "f");
          case 'B' -> Piece.of(Double.longBitsToDouble(g.unsigned()));
          case 'N' -> Piece.of("nullptr");
          case '2' -> Piece.of(g.types.type(), fields());
          case '3' -> elements();
          case '5' -> closed(Piece.of("&", value()));
          case '6' -> closed(Piece.of(value(), ".", g.names.unqualified()));
          case '7' ->
              closed(Piece.of(g.types.type(), "{", in.peek() == '@' ? "" : activeMember(), "}"));
          case '8' -> closed(Piece.of("&", g.names.typeName(), "::", g.names.unqualified()));
          case 'C' -> closed(Piece.of(value(), "[", value(), "]"));
          default -> throw new Refusal();
        };
    g.budget.leave();
    return value;
  }

  private Piece symbol() {
    SymbolDeclaration symbol = g.symbol();
    g.names.remember(symbol.identifier());
    return symbol;
  }

  /** A pointer to a member of a class with several or virtual bases. */
  private Piece offsets(List<Piece> parts, int count) {
    for (int i = 0; i < count; i++) {
      parts.add(Piece.of(g.signed()));
    }
    return braced(parts);
  }

  private Piece fields() {
    List<Piece> fields = new ArrayList<>();
    while (!in.take('@')) {
      if (!in.seesDigit()) {
        g.types.resultType();
      }
      fields.add(value());
    }
    return braced(fields);
  }

  private Piece elements() {
    g.types.resultType();
    List<Piece> elements = new ArrayList<>();
    while (!in.take('@')) {
      elements.add(closed(value()));
    }
    return braced(elements);
  }

  private Piece activeMember() {
    return Piece.of(".", g.names.unqualified(), " = ", value());
  }

  private static Piece braced(List<Piece> items) {
    return Piece.of("{", Piece.joined(items, ", "), "}");
  }

  private Piece closed(Piece value) {
    in.expect('@');
    return value;
  }
}
