package dev.inquest.report.redact;

import dev.inquest.platform.Resources;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a value is, judged by its spelling alone. */
final class ValueSpelling {
  private static final Set<String> TECHNICAL = read("technical-names.txt");
  private static final Set<String> ORDINARY = read("ordinary-names.txt");

  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i:on|off|true|false|yes|no|y|n|none|null|nil|nullptr|auto|default|int|unsigned|long|short"
              + "|char|void|float|double|bool|u?int\\d+_t|size_t|std::.*|bearer|basic|token|localhost|n/a|https?)|-?\\d{1,3}|\\*+|\\.{3}.*|\\$[{(].*|\\$[A-Z_]+|%\\w+%|%[sd]|<[a-z"
              + " ]+>?|\\{\\{.*|\\{}|REDACTED|");
  private static final Pattern RANDOM =
      Pattern.compile("(?=.*\\d)(?=.*[A-Za-z])[\\w+/=.%~!@#$^*-]{8,}|[A-Za-z0-9+/=]{24,}");

  /** A number, an expression or a type; or a CONSTANT, TypeName or snake_name with few digits. */
  private static final Pattern CODE =
      Pattern.compile(
          "-?(?:0[xX]\\p{XDigit}{1,16}|\\d{1,10}(?:\\.\\d+)?)[uUlLf]{0,3}|\\(.+|[\\w:]+<.+>|[A-Za-z_"
              + " ]+\\*|[A-Z_]+[+-]\\d+|(?:unsigned|long|struct|const) [\\w"
              + " ]+|(?!(?:\\D*+\\d++){2})(?!.*\\d{4})"
              + "(?:[A-Z][A-Z\\d_]{0,14}|(?:[A-Z][a-z]{0,14}\\d{0,3}){1,6}|\\w+(?:_|::)[\\w:<>]+)");

  private ValueSpelling() {}

  /** Whether it names a tool, a job or a project, and so identifies nobody. */
  static boolean isTechnical(String word) {
    return TECHNICAL.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Whether it is a person's name and also a word of compilers' messages. */
  static boolean isOrdinary(String word) {
    return ORDINARY.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Whether it is a switch, a type, or a placeholder for a value. */
  static boolean isHarmless(String value) {
    return HARMLESS.matcher(value).matches();
  }

  static boolean looksRandom(String value) {
    return RANDOM.matcher(value).matches();
  }

  static boolean readsAsCode(String value) {
    return value.length() <= 60 && CODE.matcher(value).matches();
  }

  private static Set<String> read(String resource) {
    String text = String.join(" ", Resources.dataLines(ValueSpelling.class, resource));
    return Set.copyOf(List.of(text.split(" ", -1)));
  }
}
