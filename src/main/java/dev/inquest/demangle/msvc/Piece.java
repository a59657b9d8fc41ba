package dev.inquest.demangle.msvc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Something that can be printed: a name, a type, a symbol or a value. */
interface Piece {
  void print(Printer p);

  /** ASCII strings, numbers and other pieces, one after the other. */
  static Piece of(Object... parts) {
    return p -> {
      for (Object part : parts) {
        if (part instanceof String text) {
          p.out.add(text);
        } else if (part instanceof Piece piece) {
          p.print(piece);
        } else {
          p.out.add(part.toString());
        }
      }
    };
  }

  static Piece joined(List<? extends Piece> items, String separator) {
    return p -> p.printAll(items, separator);
  }

  /** UTF-8 text. Most are slices of the input, which are copied to the output undecoded. */
  final class Text implements Piece {
    private final byte[] bytes;
    private final int from;
    private final int to;

    Text(byte[] bytes, int from, int to) {
      this.bytes = bytes;
      this.from = from;
      this.to = to;
    }

    Text(byte[] bytes) {
      this(bytes, 0, bytes.length);
    }

    Text(String text) {
      this(text.getBytes(UTF_8));
    }

    boolean isSame(Text other) {
      return to - from == other.to - other.from
          && Arrays.equals(bytes, from, to, other.bytes, other.from, other.to);
    }

    @Override
    public void print(Printer p) {
      p.out.add(bytes, from, to);
    }
  }
}
