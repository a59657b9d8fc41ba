package dev.inquest.demangle.msvc;

import java.util.List;

/** Something that can be printed: a name, a type, a symbol or a value. */
interface Piece {
  void print(Printer p);

  /** Texts and other pieces, one after the other. */
  static Piece of(Object... parts) {
    return new Sequence(List.of(parts));
  }

  static Piece joined(List<? extends Piece> items, String separator) {
    return new Joined(items, separator);
  }

  record Text(String text) implements Piece {
    @Override
    public void print(Printer p) {
      p.out.addUnicode(text);
    }
  }

  record Sequence(List<Object> parts) implements Piece {
    @Override
    public void print(Printer p) {
      for (Object part : parts) {
        if (part instanceof Piece piece) {
          p.print(piece);
        } else {
          p.out.add(part.toString());
        }
      }
    }
  }

  record Joined(List<? extends Piece> items, String separator) implements Piece {
    @Override
    public void print(Printer p) {
      for (int i = 0; i < items.size(); i++) {
        p.out.add(i == 0 ? "" : separator);
        p.print(items.get(i));
      }
    }
  }
}
