package dev.inquest.demangle.msvc;

import org.jspecify.annotations.Nullable;

/**
 * A declaration.
 *
 * @param specifiers its access and storage, each followed by a space
 * @param identifier the last part of the name, which a template argument makes available again
 */
record SymbolDeclaration(
    boolean thunk, String specifiers, @Nullable Type type, Piece name, Piece identifier)
    implements Piece {
  static SymbolDeclaration untyped(Piece name) {
    return new SymbolDeclaration(false, "", null, name, name);
  }

  @Override
  public void print(Printer p) {
    p.out.add(thunk ? "[thunk]: " : "").add(p.detail == Printer.Detail.STACK ? "" : specifiers);
    if (type != null) {
      p.left(type);
      p.space();
    }
    p.print(name);
    if (type != null) {
      type.right(p);
    }
  }
}
