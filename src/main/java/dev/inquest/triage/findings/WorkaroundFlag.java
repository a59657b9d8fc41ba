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
          "(?<![\\w/.+-])(?:(?:-mllvm|-Xclang|-Xllvm|-Xfrontend|-Xswiftc) --?[\\w-]++|-[CZ]"
              + " [a-z][\\w-]++"
              + "|--?[A-Za-z][\\w+-]++|-g|/(?:O[dbx12][0-3]?|d2\\w++-?|GL-|Zc:\\w++-?))(?:=[\\w,+-]++(?:\\.\\d++)*+)?(?![\\w/]|=[^\\w])");
  private static final Pattern CURE =
      Pattern.compile(
          "work(?:s|ed)?[ -]?around|\\bfix(?:es|ed)\\b|\\b(?:re)?solve[sd]\\b|\\bhelp(?:s|ed)\\b");
  private static final Pattern SUGGESTION =
      Pattern.compile("\\btry\\b|\\bif\\b|\\bmight\\b|\\bmaybe\\b|\\?");
  private static final Pattern REMOVAL =
      Pattern.compile("(?:without|remov\\w++|drop\\w*+|omit\\w*+) (?:the )?[`'\"]?$");
  private static final Pattern ONLY_TELLS_MORE =
      Pattern.compile(
          "-v|--verbose|--help|--version|-###|-+save-temps|-freport-bug|-fsanitize.*+|-Z"
              + " ?(?:macro-)?backtrace|-Wl|-g");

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
    List<Claim> claims = Claim.in(sentence);
    for (Claim claim : claims) {
      String lower = claim.text().toLowerCase(Locale.ROOT);
      boolean suggested = SUGGESTION.matcher(lower).find();
      boolean denied =
          claim.outcome() == Claim.Outcome.FAILS && lower.matches(".*(?:n[o'’]t |still ).*+");
      boolean cures = claim.outcome() == Claim.Outcome.WORKS || CURE.matcher(lower).find();
      for (MatchResult flag : FLAG.matcher(claim.text()).results().toList()) {
        boolean removed =
            REMOVAL.matcher(lower.substring(0, Math.min(flag.start(), lower.length()))).find();
        boolean offered =
            cures
                || (lower.contains("try ") && flag.group().matches(".*(?:no-|disable|-O[01]).*+"));
        if (denied) {
          flags.computeIfPresent(flag.group(), (_, said) -> said.confirmed() ? said : null);
        } else if (offered && (removed || !ONLY_TELLS_MORE.matcher(flag.group()).matches())) {
          flags.merge(
              flag.group(), new Said(!suggested, removed, List.of(sentence)), WorkaroundFlag::join);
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
