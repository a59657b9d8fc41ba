package dev.inquest.demangle.msvc;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import java.util.Arrays;
import java.util.Locale;

/** The symbol of a string literal, which holds its length and its first bytes. */
final class StringLiterals {
  private static final int KEPT_BYTES = 32;
  private static final int KEPT_WIDE_BYTES = 64;

  /** Some compilers keep 32 characters of any width. */
  private static final int MAX_BYTES = 128;

  private StringLiterals() {}

  static Piece read(MsvcGrammar g, MangledInput in) {
    boolean wide = in.take('1');
    if (!wide) {
      in.expect('0');
    }
    long length = g.unsigned();
    while (!in.take('@')) {
      MsvcGrammar.nibble(in.next()); // A checksum.
    }
    byte[] bytes = bytes(in);
    if (length < 1 || (wide && bytes.length % 2 != 0)) {
      throw new Refusal();
    }
    int width = wide ? 2 : guessWidth(bytes, length);
    boolean cut = length > (wide ? KEPT_WIDE_BYTES : bytes.length);
    long terminator = cut ? -1 : wide ? length - 2 : (bytes.length / width - 1L) * width;
    return new Literal(bytes, width, wide, terminator, cut);
  }

  /**
   * {@code wide} is wchar_t, which is mangled big-endian. {@code terminator} is an offset, or -1.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is only printed.
  private record Literal(byte[] bytes, int width, boolean wide, long terminator, boolean cut)
      implements Piece {
    @Override
    public void print(Printer p) {
      p.out.add(wide ? "L\"" : width == 1 ? "\"" : width == 2 ? "u\"" : "U\"");
      for (int at = 0; at + width <= bytes.length; at += width) {
        int c = 0;
        for (int i = 0; i < width; i++) {
          c = c << 8 | (bytes[at + (wide ? i : width - 1 - i)] & 0xff);
        }
        if (at != terminator) {
          printEscaped(c, p.out);
        }
      }
      p.out.add(cut ? "\"..." : "\"");
    }
  }

  private static byte[] bytes(MangledInput in) {
    var bytes = new byte[MAX_BYTES];
    int count = 0;
    for (int c = in.next(); c != '@'; c = in.next()) {
      if (count == MAX_BYTES) {
        throw new Refusal();
      }
      bytes[count++] = (byte) (c == '?' ? special(in) : c);
    }
    return Arrays.copyOf(bytes, count);
  }

  private static int special(MangledInput in) {
    int c = in.next();
    if (c == '$') {
      return MsvcGrammar.nibble(in.next()) << 4 | MsvcGrammar.nibble(in.next());
    }
    if (MangledInput.isDigit(c)) {
      return ",/\\:. \n\t'-".charAt(c - '0');
    }
    if (c < 0 || !Character.isLetter(c)) {
      throw new Refusal();
    }
    return c + 0x80;
  }

  /** The mangling does not tell char from char16_t and char32_t, but their zeros do. */
  private static int guessWidth(byte[] bytes, long length) {
    if (length % 2 == 1) {
      return 1;
    }
    int zeros = 0;
    int trailingZeros = 0;
    for (byte b : bytes) {
      zeros += b == 0 ? 1 : 0;
      trailingZeros = b == 0 ? trailingZeros + 1 : 0;
    }
    boolean whole = length < KEPT_BYTES;
    if (length % 4 == 0 && (whole ? trailingZeros >= 4 : zeros >= 2 * bytes.length / 3)) {
      return 4;
    }
    return (whole ? trailingZeros >= 2 : zeros >= bytes.length / 3) ? 2 : 1;
  }

  private static void printEscaped(int c, Output out) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\'' && c != '\\') {
      out.add((char) c);
      return;
    }
    int named = c >= 0 && c < 128 ? "\0\7\b\t\n\13\f\r\"'\\".indexOf(c) : -1;
    if (named >= 0) {
      out.add('\\').add("0abtnvfr\"'\\".charAt(named));
    } else {
      String hex = Integer.toHexString(c).toUpperCase(Locale.ROOT);
      out.add(hex.length() % 2 == 0 ? "\\x" : "\\x0").add(hex);
    }
  }
}
