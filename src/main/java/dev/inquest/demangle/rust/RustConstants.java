package dev.inquest.demangle.rust;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.demangle.mangling.MangledInput;
import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.mangling.Refusal;
import dev.inquest.demangle.mangling.WorkLimit;
import java.util.HexFormat;

/** Const generic arguments and type patterns. Those that LLVM rejects are spelled as in Rust. */
final class RustConstants {
  private final RustGrammar paths;
  private final MangledInput in;
  private final Output out;
  private final WorkLimit budget;

  RustConstants(RustGrammar paths, MangledInput in, Output out, WorkLimit budget) {
    this.paths = paths;
    this.in = in;
    this.out = out;
    this.budget = budget;
  }

  /** A generic argument, which needs braces unless it is a literal. */
  void argument() {
    boolean braces = "QATV".indexOf(in.peek()) >= 0 || (in.peek() == 'R' && in.peek(1) != 'e');
    out.add(braces ? "{" : "");
    value();
    out.add(braces ? "}" : "");
  }

  void value() {
    budget.enter();
    int tag = in.next();
    switch (tag) {
      case 'p' -> out.add('_');
      case 'a', 's', 'l', 'x', 'n', 'i', 'h', 't', 'm', 'y', 'o', 'j' -> integer();
      case 'b' -> bool();
      case 'c' -> character();
      case 'e' -> string("*");
      case 'R', 'Q' -> reference(tag == 'Q');
      case 'A' -> {
        out.add('[');
        values();
        out.add(']');
      }
      case 'T' -> {
        out.add('(');
        out.add(values() == 1 ? ",)" : ")");
      }
      case 'V' -> variant();
      case 'B' -> {
        int resume = paths.jumpBack();
        value();
        in.at = resume;
      }
      default -> throw new Refusal();
    }
    budget.leave();
  }

  void pattern() {
    budget.enter();
    switch (in.next()) {
      case 'R' -> {
        value();
        out.add("..=");
        value();
      }
      case 'O' -> {
        pattern();
        while (!in.take('E')) {
          out.add(" | ");
          pattern();
        }
      }
      case 'N', 'u' -> out.add("!null");
      default -> throw new Refusal();
    }
    budget.leave();
  }

  static boolean isScalar(long point) {
    return point <= Character.MAX_CODE_POINT && (point < 0xd800 || point > 0xdfff);
  }

  private int values() {
    int count = 0;
    while (!in.take('E')) {
      out.add(count++ > 0 ? ", " : "");
      value();
    }
    return count;
  }

  private void reference(boolean mutable) {
    if (!mutable && in.take('e')) {
      string("");
    } else {
      out.add(mutable ? "&mut " : "&");
      value();
    }
  }

  private void variant() {
    paths.path(false);
    if (in.take('T')) {
      out.add('(');
      values();
      out.add(')');
    } else if (in.take('S')) {
      out.add(" {");
      for (String separator = " "; !in.take('E'); separator = ", ") {
        out.add(separator);
        paths.optionalNumber('s');
        paths.identifier();
        out.add(": ");
        value();
      }
      out.add(" }");
    } else {
      in.expect('U');
    }
  }

  private void integer() {
    out.add(in.take('n') ? "-" : "");
    String hex = number();
    out.add(
        hex.length() > 16 ? "0x" + hex : Long.toUnsignedString(Long.parseUnsignedLong(hex, 16)));
  }

  private void bool() {
    out.add(
        switch (number()) {
          case "0" -> "false";
          case "1" -> "true";
          default -> throw new Refusal();
        });
  }

  private void character() {
    String hex = number();
    if (hex.length() > 6) {
      throw new Refusal();
    }
    out.add('\'');
    escaped(Integer.parseInt(hex, 16), '\'');
    out.add('\'');
  }

  private void string(String prefix) {
    String hex = nibbles();
    if (hex.length() % 2 != 0) {
      throw new Refusal();
    }
    out.add(prefix).add('"');
    new String(HexFormat.of().parseHex(hex), UTF_8).codePoints().forEach(c -> escaped(c, '"'));
    out.add('"');
  }

  private void escaped(int c, char quote) {
    switch (c) {
      case '\t' -> out.add("\\t");
      case '\r' -> out.add("\\r");
      case '\n' -> out.add("\\n");
      default -> {
        if (c < ' ' || c > '~') {
          out.add("\\u{").add(Integer.toHexString(c)).add('}');
        } else {
          out.add(c == quote || c == '\\' ? "\\" : "").add((char) c);
        }
      }
    }
  }

  private String number() {
    String hex = nibbles();
    if (hex.isEmpty() || (hex.length() > 1 && hex.charAt(0) == '0')) {
      throw new Refusal();
    }
    return hex;
  }

  private String nibbles() {
    String hex = in.hexDigits();
    in.expect('_');
    return hex;
  }
}
