package dev.inquest.demangle.spelling;

import java.util.regex.Pattern;

/** Shortens Swift's names. Java's and Go's, which are dotted too, pass through unharmed. */
final class SwiftSpelling {
  private static final Pattern SPECIALISATION =
      Pattern.compile(
          "\\b(?:generic|function signature) [a-z -]{0,40}specialization(?:<…>)? of "
              + "|\\b(?:specialized|merged|static) |@objc |@nonobjc |\\(extension in \\w+\\):"
              + "|\\(\\d+\\) (?:suspend|await) resume partial function for ");
  private static final Pattern PRIVATE = Pattern.compile("\\((\\w+) in _\\p{XDigit}{32}\\)");
  private static final Pattern NUMBER = Pattern.compile(" #\\d+");

  private SwiftSpelling() {}

  /** Keeps the labels of the parameters, as Swift's own documentation does. */
  static String brief(String text) {
    return simplify(text, true);
  }

  static String canonical(String text) {
    return NUMBER.matcher(simplify(text, false)).replaceAll("");
  }

  private static String simplify(String spelled, boolean brief) {
    String text =
        PRIVATE.matcher(spelled).replaceAll("$1").replace("specialization <", "specialization<");
    text =
        SPECIALISATION
            .matcher(TypeShortener.withArguments(text, TypeShortener.ELIDED_ARGUMENTS))
            .replaceAll("");
    var brackets = new Brackets(brief ? text : text.replace(TypeShortener.ELIDED_ARGUMENTS, ""));
    text = brackets.text;
    var result = new StringBuilder();
    for (int i = 0; i < text.length(); ) {
      boolean list =
          brackets.opens(i, '(') && i > 0 && brackets.at(i - 1) != '.' && brackets.at(i - 1) != ' ';
      if (list || text.startsWith(" : ", i) || text.startsWith(" (", i)) {
        result.append(list && brief ? labels(brackets, i) : "");
        int context = brackets.find(" in ", i + 1, text.length());
        i = context < 0 ? text.length() : context;
      } else {
        int next = brackets.after(i);
        result.append(text, i, next);
        i = next;
      }
    }
    return result.toString();
  }

  private static String labels(Brackets brackets, int opener) {
    if (brackets.inside(opener).endsWith(":")) {
      return "(" + brackets.inside(opener) + ")";
    }
    var labels = new StringBuilder("(");
    boolean swift = brackets.text.contains(" -> ");
    for (String item : brackets.items(opener)) {
      if (!swift) {
        return "(…)";
      }
      int colon = new Brackets(item).find(": ", 0, item.length());
      labels.append(colon < 0 ? "_" : item.substring(0, colon)).append(':');
    }
    return labels + ")";
  }
}
