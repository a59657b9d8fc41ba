package dev.inquest.triage.signature;

import dev.inquest.model.Failure;
import dev.inquest.model.Location;
import dev.inquest.platform.Resources;
import dev.inquest.text.match.Regex;
import dev.inquest.triage.stack.FrameRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a message says, without what differs from one input or run to the next.
 *
 * @param text empty when the message is missing or says only that something went wrong
 * @param isCondition whether the text is code, such as an assertion's condition, and not prose
 */
public record Gist(String text, Kind kind, boolean isCondition) {
  /** See {@code messages.rules}. */
  public enum Kind {
    VAGUE,
    COMMON,
    VERIFIER,
    SPECIFIC
  }

  private record Rule(Kind kind, @Nullable String replacement, String text) {}

  private static final Gist NONE = new Gist("", Kind.VAGUE, false);
  private static final int LONGEST = 600;
  private static final int SHORTEST_SPECIFIC = 14;
  private static final List<Rule> RULES = load();

  /**
   * glibc's, Apple's, Microsoft's, Android's, glog's and PostgreSQL's ways to quote a failed
   * condition.
   */
  private static final Regex ASSERTION =
      Regex.of(
          "Assertion [`'‘\"](.*?)['’\"]? failed\\.?$|assertion \"(.*)\" failed|(?:Assert(?:ion)?"
              + " failed|ASSERTION FAILED): (?:\\((.*)\\)(?:, function |\\.?$)|(.*?)(?:, file"
              + " |$))|D?(?:Check|CHECK) failed: (.*?)(?: \\(.* vs\\.? |\\.? *$|\\. )|^(?:failed"
              + " Assert|FailedAssertion)\\(\"(.*)\"");

  /** GCC names the function of a failed assertion, and not its condition. */
  private static final Regex GCC_CHECK = Regex.of("(?:^|: )in \\S++ at \\S+:\\d");

  /** Errors whose stack is always the sanitizer's own, so that the message must tell them apart. */
  private static final Regex SANITIZER_NAMES =
      Regex.of("odr-violation: global '[^']*+'|CHECK failed: .*+");

  private static final Regex SANITIZER_DETAILS =
      Regex.of(": | on(?: |$)(?!unin)| 0x| of size| \\(| at (?:address|0x)| in thread");

  private static final Regex SANITIZER_PREFIX =
      Regex.of("^(?:\\w*Sanitizer|libFuzzer|runtime error): ");
  private static final Regex LEAK = Regex.of("(?:definitely|indirectly|possibly) lost|\\bleak");

  static Gist of(Failure failure) {
    String message = failure.message() == null ? "" : failure.message().strip();
    message = message.substring(0, Math.min(message.length(), LONGEST));
    String line = message.lines().findFirst().orElse("");
    if (line.startsWith("broken MIR") && line.endsWith(":") && message.length() > line.length()) {
      // The validator says where on one line, and what on the next.
      line += " " + StringUtils.uncapitalize(message.lines().skip(1).findFirst().orElse(""));
    }
    if (line.isEmpty() || FaultKind.statedBy(failure).isPresent()) {
      return NONE;
    }
    if (failure.kind() == Failure.Kind.SANITIZER) {
      MatchResult named = SANITIZER_NAMES.in(line);
      return named != null
          ? new Gist(named.group(), Kind.SPECIFIC, false)
          : new Gist(sanitizerError(line), Kind.COMMON, false);
    }
    String lower = line.toLowerCase(Locale.ROOT);
    Rule rule = RULES.stream().filter(r -> lower.contains(r.text())).findFirst().orElse(null);
    if (rule != null && rule.kind() == Kind.VAGUE) {
      return NONE;
    }
    String text =
        rule != null && rule.replacement() != null ? rule.replacement() : words(line, failure);
    return text.chars().noneMatch(Character::isLetterOrDigit)
        ? NONE
        : new Gist(text, rule != null ? rule.kind() : kindOf(text, failure), isCondition(line));
  }

  boolean namesOnlyFunction() {
    return isCondition && text.startsWith("in ");
  }

  String quoted() {
    return "“" + text + "”";
  }

  private static boolean isCondition(String line) {
    return ASSERTION.isIn(line) || line.contains("assertion failed: ") || GCC_CHECK.isIn(line);
  }

  private static String words(String line, Failure failure) {
    MatchResult assertion = ASSERTION.in(line);
    if (assertion != null) {
      for (int group = 1; group <= assertion.groupCount(); group++) {
        if (assertion.group(group) != null) {
          return condition(assertion.group(group));
        }
      }
    }
    // GLib names the function, and then its condition.
    return line.contains("&& \"") || line.matches("\\w++: assertion ['`].*+")
        ? condition(line)
        : MessageBlanking.blank(line, failure);
  }

  /**
   * Normalises an assertion's condition, which differs between C libraries only in spacing and
   * macros.
   */
  private static String condition(String source) {
    return source.replaceAll("\\s++", " ").replace("__null", "NULL").replace("\" \"", "").strip();
  }

  private static String sanitizerError(String line) {
    String error = SANITIZER_PREFIX.remove(line);
    if (LEAK.isIn(error)) {
      return "memory leak";
    }
    MatchResult details = SANITIZER_DETAILS.in(error);
    return MessageBlanking.blankValues(
        details != null ? error.substring(0, details.start()) : error);
  }

  private static Kind kindOf(String text, Failure failure) {
    if (isFromVerifier(failure)) {
      return Kind.VERIFIER;
    }
    Location location = failure.location();
    boolean shared = location != null && FrameRules.isSharedSource(location.file());
    // A message as short as "false", "N" or "unexpected … in …" could come from anywhere.
    boolean terse =
        text.replace("…", "").replace(" ", "").length() < SHORTEST_SPECIFIC
            || text.equals("UNREACHABLE executed");
    // A message with no location may come from a generic error handler.
    boolean unplaced =
        location == null && failure.kind() == Failure.Kind.CRASH && !failure.frames().isEmpty();
    return shared || terse || unplaced ? Kind.COMMON : Kind.SPECIFIC;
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
