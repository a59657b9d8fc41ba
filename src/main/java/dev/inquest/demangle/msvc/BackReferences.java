package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.Refusal;
import java.util.ArrayList;
import java.util.List;

/** What a digit stands for: the first ten names and parameter types of a symbol or template. */
final class BackReferences {
  private final List<Piece.Text> names = new ArrayList<>();
  private final List<Piece> types = new ArrayList<>();

  boolean takesNames() {
    return names.size() < 10;
  }

  void addName(Piece.Text name) {
    for (Piece.Text known : names) {
      if (known.text().equals(name.text())) {
        return;
      }
    }
    if (takesNames()) {
      names.add(name);
    }
  }

  void addType(Piece type) {
    types.add(type);
  }

  Piece name(int digit) {
    return get(names, digit);
  }

  Piece type(int digit) {
    return get(types, digit);
  }

  private static Piece get(List<? extends Piece> known, int digit) {
    if (digit - '0' >= known.size()) {
      throw new Refusal();
    }
    return known.get(digit - '0');
  }
}
