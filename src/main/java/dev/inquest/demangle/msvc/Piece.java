package dev.inquest.demangle.msvc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/**
 * Something that can be printed: a name, a type, a symbol or a value. Pieces are records and not
 * lambdas, which are slow to allocate without the optimising compiler.
 */
interface Piece {
  void print(Printer p);

  /** ASCII strings, numbers and other pieces, one after the other. */
  static Piece of(Object... parts) {
    return new Sequence(parts);
  }

  static Piece joined(List<? extends Piece> items, String separator) {
    return new Joined(items, separator);
  }

  @SuppressWarnings("ArrayRecordComponent") // It is only printed.
  record Sequence(Object[] parts) implements Piece {
    @Override
    public void print(Printer p) {
      for (Object part : parts) {
        if (part instanceof String text) {
          p.out.add(text);
        } else if (part instanceof Piece piece) {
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
      p.printAll(items, separator);
    }
  }

  record TemplateArguments(List<Piece> arguments) implements Piece {
    @Override
    public void print(Printer p) {
      p.out.add('<');
      p.printAll(arguments, ", ");
      p.out.add('>');
    }
  }

  /**
   * Reusing the full spelling spares printing nested templates again at every level around them.
   */
  record Instance(Piece template, Text spelled) implements Piece {
    @Override
    public void print(Printer p) {
      if (p.detail == Printer.Detail.ALL) {
        spelled.print(p);
      } else {
        p.print(template);
      }
    }
  }

  /** The scopes are innermost first, as they are mangled. */
  record Qualified(List<Piece> scopes, Piece name) implements Piece {
    @Override
    public void print(Printer p) {
      for (int i = scopes.size() - 1; i >= 0; i--) {
        p.print(scopes.get(i));
        p.out.add(':').add(':');
      }
      p.print(name);
    }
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
