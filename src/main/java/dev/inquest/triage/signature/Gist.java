package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.platform.Resources;
import dev.inquest.triage.stack.FrameRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a message says, without what differs from one input or run to the next.
 *
 * @param text empty when the message is missing or says only that something went wrong
 */
public record Gist(String text, Kind kind) {
  /** See {@code messages.rules}. */
  public enum Kind {
    VAGUE,
    COMMON,
    VERIFIER,
    SPECIFIC
  }

  private record Rule(Kind kind, @Nullable String replacement, String text) {}

  private static final Gist NONE = new Gist("", Kind.VAGUE);
  private static final int LONGEST = 600;
  private static final List<Rule> RULES = load();

  /** glibc's, Apple's, Microsoft's, Android's and glog's ways to quote a failed condition. */
  private static final Pattern ASSERTION =
      Pattern.compile(
          "Assertion [`'‘\"](.*)['’\"] failed|assertion \"(.*)\" failed"
              + "|Assertion failed: (?:\\((.*)\\)(?:, function |\\.?$)|(.*?)(?:, file |$))"
              + "|D?(?:Check|CHECK) failed: (.*?)(?: \\(.* vs\\.? |\\.? *$|\\. )");

  private static final Pattern SANITIZER_DETAILS =
      Pattern.compile(
          ": | on (?:unknown )?address| on 0x| of size| \\(| at (?:address|0x)| in thread");
  private static final Pattern SHARED_SOURCE =
      Pattern.compile("/(?:ADT|Support|IR)/|include/(?:clang|llvm|mlir|swift)/|rustc_type_ir");

  static Gist of(Failure failure) {
    String message = failure.message() == null ? "" : failure.message().strip();
    message = message.substring(0, Math.min(message.length(), LONGEST));
    String line = message.lines().findFirst().orElse("");
    if (line.isEmpty()
        || Fault.statedBy(line) != Fault.UNKNOWN
        || line.matches("(?i)internal compiler error\\.?")) {
      return NONE;
    }
    if (failure.kind() == Failure.Kind.SANITIZER) {
      return new Gist(sanitizerError(line), Kind.COMMON);
    }
    String lower = line.toLowerCase(Locale.ROOT);
    Rule rule = RULES.stream().filter(r -> lower.contains(r.text())).findFirst().orElse(null);
    if (rule != null && rule.kind() == Kind.VAGUE) {
      return NONE;
    }
    String text =
        rule != null && rule.replacement() != null ? rule.replacement() : words(line, failure);
    return new Gist(text, rule != null ? rule.kind() : kindOf(text, failure));
  }

  private static String words(String line, Failure failure) {
    Matcher assertion = ASSERTION.matcher(line);
    if (assertion.find()) {
      for (int group = 1; group <= assertion.groupCount(); group++) {
        if (assertion.group(group) != null) {
          return condition(assertion.group(group));
        }
      }
    }
    return line.contains("&& \"") ? condition(line) : Blanks.blank(line, failure);
  }

  /** Source text does not vary with the input, only with the C library's spacing and macros. */
  private static String condition(String source) {
    return source.replaceAll("\\s++", " ").replace("__null", "NULL").replace("\" \"", "").strip();
  }

  private static String sanitizerError(String line) {
    String error = line.replaceFirst("^(?:\\w*Sanitizer|runtime error): ", "");
    if (error.matches(".*(?:definitely|indirectly|possibly) lost.*|.*\\bleak.*")) {
      return "memory leak";
    }
    Matcher details = SANITIZER_DETAILS.matcher(error);
    return Blanks.blankValues(details.find() ? error.substring(0, details.start()) : error);
  }

  private static Kind kindOf(String text, Failure failure) {
    if (isFromVerifier(failure)) {
      return Kind.VERIFIER;
    }
    String file = failure.location() == null ? "" : failure.location().file().replace('\\', '/');
    boolean shared =
        !file.isEmpty()
            && ((FrameRules.isLibraryFile(file) && !file.endsWith(".rs"))
                || SHARED_SOURCE.matcher(file).find());
    // "false", "0", "N" and "UNREACHABLE executed" could stand anywhere.
    boolean terse = text.length() < 12 || text.equals("UNREACHABLE executed");
    return shared || terse ? Kind.COMMON : Kind.SPECIFIC;
  }

  /** The IR verifier has hundreds of messages, but always prints the IR that it rejects. */
  private static boolean isFromVerifier(Failure failure) {
    String pass = failure.pass() == null ? "" : failure.pass().toLowerCase(Locale.ROOT);
    if (failure.kind() != Failure.Kind.COMPILER_CRASH || failure.location() != null) {
      return false;
    }
    return pass.contains("verif")
        || (!failure.ir().isEmpty()
            && !String.valueOf(failure.message()).contains("Cannot select"));
  }

  private static List<Rule> load() {
    var rules = new ArrayList<Rule>();
    for (String line : Resources.dataLines(Gist.class, "messages.rules")) {
      int colon = line.indexOf(": ");
      String[] head = line.substring(0, colon).split(" as ", 2);
      String text = line.substring(colon + 2).toLowerCase(Locale.ROOT);
      rules.add(new Rule(Kind.valueOf(head[0]), head.length > 1 ? head[1] : null, text));
    }
    return rules;
  }
}
