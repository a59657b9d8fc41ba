package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.model.Symbol;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces what varies in a message with "…" or "N": the user's names, paths, values and addresses.
 */
final class MessageBlanking {
  private static final String BLANK = "…";

  private static final Pattern LEAD_IN =
      Pattern.compile(
          "^(?:LLVM ERROR: |(?:fatal )?error: |error in backend: |internal compiler error: |\\*++ "
              + "|\\S+\\.rs:\\d++(?::\\d++)?: )++");
  private static final Pattern CANNOT_SELECT =
      Pattern.compile(
          "Cannot select: (?:(?:0x\\p{XDigit}++|t\\d++): )?([\\w,]++ = [\\w:]++|intrinsic \\S++)");
  private static final Pattern UNSTABLE_QUERY =
      Pattern.compile(
          "(?:[Ff]ound unstable fingerprints for|encountered incremental compilation error with)"
              + " (\\w++)");
  private static final Pattern GCC_PLACE = Pattern.compile(",? at \\S+:\\d++.*+");
  private static final Pattern QUOTED =
      Pattern.compile("`[^`]*+`|\"[^\"]*+\"|‘[^’]*+’|(?<!\\w)'[^']*+'(?!\\w)|(?<!\\w)'\\w++");
  private static final Pattern NAMES_AND_PATHS =
      Pattern.compile("(?<!\\S)(?:[@%?$]|_[ZR]|[^\\s/\\\\]*+[/\\\\][^\\s/\\\\.]*+[/\\\\.])\\S++");
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\w])(?:-?0x\\p{XDigit}++|(?:-|t|bb|_)?\\d++(?:\\.\\d++)?(?:e[+-]?\\d++)?)(?!\\w)");
  private static final Pattern RUST_VALUE =
      Pattern.compile(
          "(?<=…)(?:::\\w++)++|(?<![\\w:])(?:\\w++(?:::\\w++)++|\\w++(?=…)|[A-Z]\\w*+ (?=…))");
  private static final Pattern RUST_TAIL = Pattern.compile("^((?:\\S++ ){2,}?\\S+?): [^a-z].*+");
  private static final Pattern RUN_OF_BLANKS = Pattern.compile("…(?:[\\s,:=&*#/-]*+…)++");

  private MessageBlanking() {}

  static String blank(String message, Failure failure) {
    String text = LEAD_IN.matcher(message).replaceFirst("");
    Matcher selection = CANNOT_SELECT.matcher(text);
    if (selection.find()) {
      return "Cannot select: " + selection.group(1);
    }
    Matcher query = UNSTABLE_QUERY.matcher(text);
    if (query.lookingAt()) {
      return "unstable fingerprints for " + query.group(1);
    }
    if (text.startsWith("assertion failed: ")) {
      return text;
    }
    text = GCC_PLACE.matcher(withoutSubjects(text, failure)).replaceFirst("");
    text = QUOTED.matcher(text).replaceAll(BLANK);
    boolean rustc = failure.tool() != null && failure.tool().isRustc();
    if (rustc || failure.kind() == Failure.Kind.PANIC) {
      text = RUST_VALUE.matcher(withoutBrackets(text)).replaceAll(BLANK);
    }
    if (rustc) {
      // What follows the colon is a type or an item of the user's, as Debug prints it.
      text = RUST_TAIL.matcher(text).replaceFirst("$1");
    }
    return blankValues(text);
  }

  static String blankValues(String message) {
    String text = QUOTED.matcher(message).replaceAll(BLANK);
    text = NAMES_AND_PATHS.matcher(text).replaceAll(BLANK);
    text = NUMBER.matcher(text).replaceAll("N");
    text = RUN_OF_BLANKS.matcher(text).replaceAll(BLANK);
    return text.replaceAll("\\s++", " ").replaceFirst("[ *.!:]{1,8}$", "").strip();
  }

  /**
   * Blanks the names of the functions being compiled. One that is a plain word, such as "select",
   * is blanked only after "function".
   */
  private static String withoutSubjects(String message, Failure failure) {
    String text = message;
    for (Symbol symbol : failure.symbols()) {
      for (String name : new String[] {symbol.demangled(), symbol.raw()}) {
        if (!name.isEmpty() && text.contains(name)) {
          String before = name.matches("[A-Za-z][a-z]*+") ? "(?<=function:? )" : "(?<!\\w)";
          text = text.replaceAll(before + Pattern.quote(name) + "(?!\\w)", BLANK);
        }
      }
    }
    return text;
  }

  private static String withoutBrackets(String text) {
    var kept = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean arrow = c == '>' && i > 0 && "-=".indexOf(text.charAt(i - 1)) >= 0;
      boolean comparison = c == '<' && (text.startsWith("< ", i) || text.startsWith("<=", i));
      if ("([{<".indexOf(c) >= 0 && !comparison) {
        kept.append(depth++ == 0 ? BLANK : "");
      } else if (depth > 0) {
        depth -= ")]}>".indexOf(c) >= 0 && !arrow ? 1 : 0;
      } else {
        kept.append(c);
      }
    }
    return kept.toString();
  }
}
