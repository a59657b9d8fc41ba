package dev.inquest.demangle.itanium;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;

/** Virtual tables, type information, thunks, guards and the like. */
final class SpecialNames {
  private SpecialNames() {}

  static Node read(ItaniumGrammar g) {
    return g.in.next() == 'T' ? table(g, g.in) : guard(g, g.in);
  }

  private static Node table(ItaniumGrammar g, MangledInput in) {
    int kind = in.next();
    return switch (kind) {
      case 'V' -> Phrase.of("vtable for #", g.types.type());
      case 'T' -> Phrase.of("VTT for #", g.types.type());
      case 'I' -> Phrase.of("typeinfo for #", g.types.type());
      case 'S' -> Phrase.of("typeinfo name for #", g.types.type());
      case 'A' -> Phrase.of("template parameter object for #", g.templates.argument());
      case 'W' -> Phrase.of("thread-local wrapper routine for #", g.names.name(null));
      case 'H' -> Phrase.of("thread-local initialization routine for #", g.names.name(null));
      case 'C' -> {
        Node derived = g.types.type();
        offset(g);
        yield Phrase.of("construction vtable for #-in-#", g.types.type(), derived);
      }
      case 'c' -> {
        callOffset(g, in.next());
        callOffset(g, in.next());
        yield Phrase.of("covariant return thunk to #", g.encoding());
      }
      default -> {
        callOffset(g, kind);
        yield Phrase.of(
            kind == 'v' ? "virtual thunk to #" : "non-virtual thunk to #", g.encoding());
      }
    };
  }

  private static Node guard(ItaniumGrammar g, MangledInput in) {
    return switch (in.next()) {
      case 'V' -> Phrase.of("guard variable for #", g.names.name(null));
      case 'R' -> {
        Node name = g.names.name(null);
        if (!in.atEnd() && in.peek() != '.') {
          g.names.sequenceNumber();
        }
        yield Phrase.of("reference temporary for #", name);
      }
      case 'I' -> {
        Node module = g.names.module(null);
        if (module == null) {
          throw new Refusal();
        }
        yield Phrase.of("initializer for module #", module);
      }
      case 'T' -> { // GCC's, which LLVM rejects.
        if (g.strict || !in.take('t')) {
          throw new Refusal();
        }
        yield Phrase.of("transaction clone for #", g.encoding());
      }
      default -> throw new Refusal();
    };
  }

  private static void callOffset(ItaniumGrammar g, int kind) {
    if (kind == 'v') {
      offset(g);
    } else if (kind != 'h') {
      throw new Refusal();
    }
    offset(g);
  }

  private static void offset(ItaniumGrammar g) {
    g.signedNumber();
    g.in.expect('_');
  }
}
