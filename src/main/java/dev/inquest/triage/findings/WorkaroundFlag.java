package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A flag that someone says makes the failure go away. It points at the guilty code. */
final class WorkaroundFlag {
  private static final Pattern FLAG =
      Pattern.compile(
          "(?<![\\w/.+-])(?:-Wl,[\\w,=-]+(?<!,)|(?:-mllvm|-Xclang|-Xllvm|-Xfrontend|-Xswiftc)"
              + " --?[\\w-]++|-[CZ] [a-z][\\w-]++"
              + "|--?[A-Za-z][\\w+-]++|-g|/(?:O[dbx12][0-3]?|d2\\w++-?|GL-|Zc:\\w++-?))(?:=[\\w,+-]++(?:\\.\\d++)*+)?(?![\\w/]|=[^\\w])");
  private static final Pattern CURE =
      Pattern.compile(
          "work(?:s|ed)?[ -]?around|\\b(?:fix(?:es|ed)|(?:re)?solve[sd])\\b(?! (?:\\w++"
              + " ){1,2}warning)|\\bhelp(?:s|ed)\\b(?! (?:to|me|us|find|narrow|debug|with debug))");

  /** "Fixes a crash with -O3" names what sets the crash off. */
  private static final Pattern NOT_A_CURE =
      Pattern.compile(
          "(?:(?:fix|solve)\\w*+ (?:\\w++ ){1,3}?(?:crash|ice|bug|assertion|failure)\\w*+"
              + " (?:with|at|under|when using)|other than(?: \\w++)?) [`'\"]?$");

  private static final Pattern SUGGESTION =
      Pattern.compile("\\btry\\b|\\bif\\b|\\bmight\\b|\\bmaybe\\b|\\?");
  private static final Pattern REMOVAL =
      Pattern.compile("(?:without|remov\\w++|drop\\w*+|omit\\w*+) (?:the )?[`'\"]?$");
  private static final Pattern APPLIED =
      Pattern.compile(
          "(?:\\b(?:with|at|under|via|by|try|is|(?:add|pass|us|sett?|specify|forc|append)(?:e|ing)?|(?:use|usage)"
              + " of)|:)(?: (?:the|an?|just|option|flag))*+ *+[`'\"]?(?:\\w++=['\"]?)?$");
  private static final Pattern ACTS =
      Pattern.compile(
          "[`'\"]?(?: (?:flag|option|does|also|seems to|indeed))*+ (?:works?["
              + " -]?around|fix|solve|resolve|avoid|help|prevent|make|is a work)");
  private static final int MOST_FLAGS = 3;
  private static final Pattern ONLY_TELLS_MORE =
      Pattern.compile(
          "-v++|--verbose|--help|--version|-###|-+save-temps|-freport-bug|-fsanitize.*+|-Z"
              + " ?(?:macro-)?backtrace|-print-.*+|-g");

  private record Said(boolean confirmed, boolean removed, List<Excerpt> evidence) {}

  private WorkaroundFlag() {}

  static List<Finding> find(Report report) {
    Map<String, Said> flags = new LinkedHashMap<>();
    for (Excerpt sentence : report.sentences()) {
      if (FLAG.matcher(sentence.text()).find()
          && !sentence.text().matches("(?i).*(?:error|warning|note): .*+")) {
        read(sentence, flags);
      }
    }
    return flags.entrySet().stream().map(flag -> finding(flag.getKey(), flag.getValue())).toList();
  }

  private static void read(Excerpt sentence, Map<String, Said> flags) {
    for (Claim claim : Claim.in(sentence)) {
      String text = claim.text();
      List<MatchResult> found = FLAG.matcher(text).results().toList();
      // More flags than that are a whole command, not a change to one.
      if (found.isEmpty() || found.size() > MOST_FLAGS) {
        continue;
      }
      String lower = text.toLowerCase(Locale.ROOT);
      String before = text.substring(0, found.getFirst().start()).toLowerCase(Locale.ROOT);
      String after = text.substring(found.getLast().end()).toLowerCase(Locale.ROOT);
      boolean removed = REMOVAL.matcher(before).find();
      boolean applied =
          removed || APPLIED.matcher(before).find() || ACTS.matcher(after).lookingAt();
      boolean denied =
          claim.outcome() == Claim.Outcome.FAILS
              && lower.matches(".*(?:n[o'’]t |still |no longer ).*+");
      boolean cures =
          (claim.outcome() == Claim.Outcome.WORKS || CURE.matcher(lower).find())
              && !lower.contains("should")
              && !NOT_A_CURE.matcher(before).find();
      var said = new Said(!SUGGESTION.matcher(lower).find(), removed, List.of(sentence));
      for (String flag : found.stream().map(MatchResult::group).toList()) {
        boolean offered =
            cures || (lower.contains("try ") && flag.matches(".*(?:no-|disable|-O[01]).*+"));
        if (denied) {
          flags.computeIfPresent(flag, (_, earlier) -> earlier.confirmed() ? earlier : null);
        } else if (applied && offered && (removed || !ONLY_TELLS_MORE.matcher(flag).matches())) {
          flags.merge(flag, said, WorkaroundFlag::join);
        }
      }
    }
  }

  private static Said join(Said first, Said later) {
    var evidence = new ArrayList<>(first.evidence());
    if (evidence.size() < 3) {
      evidence.addAll(later.evidence());
    }
    return new Said(first.confirmed() || later.confirmed(), first.removed(), evidence);
  }

  private static Finding finding(String flag, Said said) {
    String change = said.removed() ? "Leaving out " + flag : flag;
    return new Finding(
        "workaround-flag",
        change
            + (said.confirmed()
                ? " is reported to avoid the failure."
                : " is suggested as a workaround."),
        "Look first at the code that this flag turns on or off; a search over flags confirms it.",
        said.evidence(),
        said.removed() ? Map.of() : Map.of(Finding.FLAG, flag));
  }
}
