package dev.inquest.demangle.itanium;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Refusal;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads {@code L...E}: a constant, or the name of an entity. */
final class LiteralReader {
  private LiteralReader() {}

  static Node read(ItaniumGrammar g, MangledInput in) {
    in.expect('L');
    Node literal =
        switch (in.peek()) {
          case 'i' -> integer(g, "#");
          case 'j' -> integer(g, "#u");
          case 'l' -> integer(g, "#l");
          case 'm' -> integer(g, "#ul");
          case 'x' -> integer(g, "#ll");
          case 'y' -> integer(g, "#ull");
          case 'b' -> new Word(in.take("b0") ? "false" : required(in, "b1", "true"));
          case 'f' -> floating(g, 8, "f");
          case 'd' -> floating(g, 16, "");
          case 'e', 'g' -> floating(g, 20, "L");
          case 'A' -> Phrase.of("\"<#>\"", g.types.type());
          case '_', 'Z' -> {
            in.take('_');
            in.expect('Z');
            yield g.encoding();
          }
          case 'U' -> lambda(g, in);
          default -> in.take("Dn0") || in.take("Dn") ? new Word("nullptr") : cast(g);
        };
    in.expect('E');
    return literal;
  }

  private static String required(MangledInput in, String code, String meaning) {
    if (!in.take(code)) {
      throw new Refusal();
    }
    return meaning;
  }

  private static Node integer(ItaniumGrammar g, String format) {
    g.in.at++;
    Node value = g.signedNumber();
    return new Integral(Phrase.of(format, value), value);
  }

  private static Node cast(ItaniumGrammar g) {
    Node type = g.types.type();
    Node value = g.signedNumber();
    return new Integral(Phrase.of("(#)#", type, value), value);
  }

  /** An array of {@code char} as a string literal, or null if it is another array. */
  static @Nullable Node string(Declarators.Array type, Node[] elements) {
    if (!(type.inner instanceof Word element && element.text().equals("char"))) {
      return null;
    }
    var text = new StringBuilder("\"");
    boolean afterNumber = false;
    for (Node node : elements) {
      int c = node instanceof Integral integral ? integral.asByte() : -1;
      if (c < 0) {
        return null;
      }
      // A digit would become part of the escape before it.
      text.append(afterNumber && c < 128 && Character.digit(c, 16) >= 0 ? "\"\"" : "");
      int named = "\7\b\t\n\13\f\r\"\\".indexOf(c);
      afterNumber = named < 0 && (c < ' ' || c == 127);
      if (named >= 0) {
        text.append('\\').append("abtnvfr\"\\".charAt(named));
      } else if (afterNumber) {
        text.append(c > 7 ? "\\x" : "\\").append(Integer.toHexString(c).toUpperCase(Locale.ROOT));
      } else {
        text.append((char) c);
      }
    }
    byte[] bytes = text.append('"').toString().getBytes(ISO_8859_1);
    return new Word(bytes, 0, bytes.length);
  }

  private static final class Integral extends Node {
    private final Node spelling;
    private final Node value;

    Integral(Node spelling, Node value) {
      this.spelling = spelling;
      this.value = value;
    }

    /** The value if it is from 0 to 255, else -1. */
    int asByte() {
      String digits = value instanceof Word word ? word.text() : "";
      return digits.isEmpty() || digits.length() > 3 || Integer.parseInt(digits) > 255
          ? -1
          : Integer.parseInt(digits);
    }

    @Override
    void left(Printer p) {
      spelling.left(p);
    }
  }

  private static Node lambda(ItaniumGrammar g, MangledInput in) {
    Node lambda = Phrase.of(required(in, "Ul", "[]#{...}"), g.templates.lambdaSignature());
    g.digits();
    in.expect('_');
    return lambda;
  }

  /** The value's bits, in hexadecimal, spelled as by glibc's {@code %a}. */
  private static Node floating(ItaniumGrammar g, int digits, String suffix) {
    Node type = g.types.type();
    String hex = g.in.hexDigits();
    if (hex.length() != digits) { // Another machine's long double, or GCC's padded one.
      return Phrase.of("(#)[#]", type, new Word(hex));
    }
    var bits = new BigInteger(hex, 16);
    String sign = bits.testBit(4 * digits - 1) ? "-" : "";
    String magnitude =
        switch (digits) {
          case 8 -> ofDouble(Math.abs(Float.intBitsToFloat(bits.intValue())));
          case 16 -> ofDouble(Math.abs(Double.longBitsToDouble(bits.longValue())));
          default -> ofExtended(bits.shiftRight(64).intValue() & 0x7fff, hex.substring(4));
        };
    return new Word(sign + magnitude + suffix);
  }

  private static String ofDouble(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : "inf";
    }
    return Double.toHexString(value).replace(".0p", "p").replace("p", "p+").replace("+-", "-");
  }

  /** The x87's 80-bit format, whose leading digit holds four bits. */
  private static String ofExtended(int exponent, String mantissa) {
    String fraction = mantissa.substring(1).replaceFirst("0+$", "");
    if (exponent == 0x7fff) {
      return fraction.isEmpty() && mantissa.charAt(0) == '8' ? "inf" : "nan";
    }
    boolean zero = fraction.isEmpty() && mantissa.charAt(0) == '0';
    int power = zero ? 0 : Math.max(exponent, 1) - 16386;
    return "0x"
        + mantissa.charAt(0)
        + (fraction.isEmpty() ? "" : "." + fraction)
        + (power < 0 ? "p" : "p+")
        + power;
  }
}
