package dev.inquest.demangle.spelling;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escapes that Rust's legacy mangling leaves in what a C++ demangler prints. */
final class RustEscapes {
  private static final Pattern ESCAPE =
      Pattern.compile("(?:(?<![^: ])_)?\\$(SP|BP|RF|LT|GT|LP|RP|C|u[0-9a-f]{2,5})\\$");

  private RustEscapes() {}

  static String undo(String text) {
    Matcher escapes = ESCAPE.matcher(text);
    return escapes.find()
        ? escapes
            .replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)))
            .replace("..", "::")
        : text;
  }

  private static String meaning(MatchResult escape) {
    String code = escape.group(1);
    return switch (code) {
      case "SP" -> "@";
      case "BP" -> "*";
      case "RF" -> "&";
      case "LT" -> "<";
      case "GT" -> ">";
      case "LP" -> "(";
      case "RP" -> ")";
      case "C" -> ",";
      default -> {
        int point = Integer.parseInt(code.substring(1), 16);
        yield Character.isISOControl(point) ? escape.group() : Character.toString(point);
      }
    };
  }
}
