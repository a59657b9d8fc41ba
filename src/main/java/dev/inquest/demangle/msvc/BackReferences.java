package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.Refusal;

/** What a digit stands for: the first ten names and parameter types of a symbol or template. */
final class BackReferences {
  private static final int DIGITS = 10;

  private final Piece.Text[] names = new Piece.Text[DIGITS];
  private final Type[] types = new Type[DIGITS];
  private int nameCount;
  private int typeCount;

  boolean takesNames() {
    return nameCount < DIGITS;
  }

  void addName(Piece.Text name) {
    for (int i = 0; i < nameCount; i++) {
      if (names[i].isSame(name)) {
        return;
      }
    }
    if (takesNames()) {
      names[nameCount++] = name;
    }
  }

  void addType(Type type) {
    if (typeCount < DIGITS) {
      types[typeCount++] = type;
    }
  }

  Piece name(int index) {
    if (index >= nameCount) {
      throw new Refusal();
    }
    return names[index];
  }

  Piece type(int index) {
    if (index >= typeCount) {
      throw new Refusal();
    }
    return types[index];
  }
}
