package dev.inquest.demangle.spelling;

import java.util.regex.Pattern;

/** Shortens the types that are part of a name: a conversion's target, or Rust's self type. */
final class TypeShortener {
  static final String ELIDED_ARGUMENTS = "<…>";

  private static final Pattern DIALECT_WORDS =
      Pattern.compile(
          "\\b(?:class|struct|union|enum) | __ptr64|__cdecl ?|__(?:1|cxx11)::|"
              + " (?=[*&\\[])|\\[abi:\\w+]");
  private static final Pattern STRING =
      Pattern.compile("basic_string<char, ?std::char_traits<char>, ?std::allocator<char> ?>");
  private static final Pattern SLICE = Pattern.compile("\\[[^\\[\\]]++]");
  private static final Pattern MODULES = Pattern.compile("(?<![\\w}])[a-z_]\\w*+::(?=\\w)");
  private static final Pattern NUMBERS = Pattern.compile("#\\d+(?=})");

  private TypeShortener() {}

  static String ofOperator(String type) {
    return STRING.matcher(DIALECT_WORDS.matcher(type.strip()).replaceAll("")).replaceAll("string");
  }

  static String brief(String type) {
    return MODULES.matcher(withArguments(type, ELIDED_ARGUMENTS)).replaceAll("");
  }

  static String canonical(String type) {
    String bare = NUMBERS.matcher(withArguments(type, "")).replaceAll("");
    return SLICE.matcher(bare).replaceAll("[T]").replace("{{closure}}", "{closure}");
  }

  /** Replaces each argument list, and drops ABI tags and the hashes of crates. */
  static String withArguments(String text, String replacement) {
    var brackets = new Brackets(text);
    var result = new StringBuilder();
    for (int i = 0; i < text.length(); ) {
      int opener = text.startsWith("::<", i) ? i + 2 : i;
      boolean attached = Brackets.isWord(brackets.at(i - 1));
      if (attached && brackets.opens(opener, '<')) {
        result.append(replacement);
        i = brackets.after(opener);
      } else if (attached && brackets.opens(i, '[') && brackets.closer(i) > i + 4) {
        i = brackets.after(i);
      } else {
        result.append(text.charAt(i++));
      }
    }
    return result.toString();
  }
}
