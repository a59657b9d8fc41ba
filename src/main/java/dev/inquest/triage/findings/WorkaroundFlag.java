package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.triage.prose.Claim;
import dev.inquest.triage.prose.Cue;
import dev.inquest.triage.prose.ProseToken;
import dev.inquest.triage.prose.Sentence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A flag that someone says makes the failure go away. It points at the guilty code. */
final class WorkaroundFlag {
  private static final int MOST_FLAGS = 3;
  private static final Pattern DIAGNOSTIC_ONLY =
      Pattern.compile(
          "-v++|--verbose|--help|--version|-###|-+save-temps|-freport-bug|-fsanitize.*+|-Z"
              + " ?(?:macro-)?backtrace|-print-.*+|-g");

  private record Said(boolean confirmed, boolean removed, List<Excerpt> evidence) {}

  private WorkaroundFlag() {}

  static List<Finding> find(TextContext report) {
    Map<String, Said> flags = new LinkedHashMap<>();
    for (Sentence sentence : report.sentences()) {
      if (sentence.names(Cue.FLAG)) {
        sentence.whole().clauses().forEach(claim -> read(claim, sentence.excerpt(), flags));
      }
    }
    return flags.entrySet().stream().map(flag -> finding(flag.getKey(), flag.getValue())).toList();
  }

  private static void read(Claim claim, Excerpt sentence, Map<String, Said> flags) {
    List<ProseToken> found = claim.all(Cue.FLAG);
    // More flags than that are a whole command, not a change to one.
    if (found.size() > MOST_FLAGS) {
      return;
    }
    boolean removed = claim.has(Cue.REMOVED);
    boolean denied =
        claim.outcome() == Claim.Outcome.FAILS
            && (claim.has("not") || claim.has("still") || claim.has("longer"));
    boolean cures =
        (claim.outcome() == Claim.Outcome.WORKS || claim.has(Cue.CURES))
            && !claim.has("should")
            && !claim.has(Cue.SETS_OFF);
    var said = new Said(!claim.has(Cue.GUESS), removed, List.of(sentence));
    for (String flag : found.stream().map(ProseToken::text).toList()) {
      boolean offered = cures || (claim.has("try") && flag.matches(".*(?:no-|disable|-O[01]).*+"));
      if (denied) {
        flags.computeIfPresent(flag, (_, earlier) -> earlier.confirmed() ? earlier : null);
      } else if (offered
          && (removed || (claim.has(Cue.APPLIED) && !DIAGNOSTIC_ONLY.matcher(flag).matches()))) {
        flags.merge(flag, said, WorkaroundFlag::join);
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
