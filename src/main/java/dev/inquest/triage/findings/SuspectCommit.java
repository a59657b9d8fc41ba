package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.text.match.Regex;
import dev.inquest.triage.prose.Claim;
import dev.inquest.triage.prose.Cue;
import dev.inquest.triage.prose.ProseToken;
import dev.inquest.triage.prose.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A commit or pull request that someone blames. */
final class SuspectCommit {
  private static final Regex REVERSED = Regex.of("--regress[= ](?:success|non-ice|non-error)");
  private static final int MOST_FIXES = 100;

  private SuspectCommit() {}

  static List<Finding> find(TextContext report) {
    List<Sentence> sentences = report.sentences();
    List<Integer> naming =
        IntStream.range(0, sentences.size())
            .filter(at -> sentences.get(at).names(Cue.CHANGE))
            .boxed()
            .toList();
    boolean reversed = !naming.isEmpty() && isReversed(report);
    List<ProseToken> fixes =
        naming.stream()
            .flatMap(at -> sentences.get(at).whole().all(Cue.FIX).stream())
            .filter(change -> !change.is(Cue.REVERTED))
            .limit(MOST_FIXES)
            .toList();
    var findings = new ArrayList<Finding>();
    for (int at : naming) {
      Claim sentence = sentences.get(at).whole();
      sentence.all(Cue.BLAMED).stream()
          .findFirst()
          .filter(change -> !change.is(Cue.AN_END) && !sentence.has(Cue.EXCUSE))
          .filter(change -> fixes.stream().noneMatch(fix -> isSame(fix.text(), change.text())))
          .filter(_ -> !bisectedForFix(sentences, at, reversed))
          .ifPresent(change -> findings.add(finding(change.text(), sentences.get(at).excerpt())));
    }
    return findings;
  }

  /** A hash may be shortened; a number may not. */
  private static boolean isSame(String a, String b) {
    return a.startsWith("#") ? a.equals(b) : a.startsWith(b) || b.startsWith(a);
  }

  /** Whether cargo-bisect-rustc was told to look for the end of a failure. */
  private static boolean isReversed(TextContext report) {
    return report.commands().stream()
            .anyMatch(command -> REVERSED.isIn(String.join(" ", command.words())))
        || report.linesWith("--regress").stream().anyMatch(line -> REVERSED.isIn(line.text()));
  }

  /**
   * True if the bisection looked for the fix. People report that in the same words as a regression.
   */
  private static boolean bisectedForFix(List<Sentence> sentences, int at, boolean reversed) {
    Claim sentence = sentences.get(at).whole();
    if (sentence.has(Cue.TOOL_RESULT)) {
      return reversed;
    }
    return sentence.has(Cue.SEARCHED)
        && !sentence.has(Cue.INTRODUCED)
        && (sentence.has(Cue.GONE) || (at > 0 && sentences.get(at - 1).whole().has(Cue.GONE)));
  }

  private static Finding finding(String change, Excerpt evidence) {
    boolean hash = change.matches("[0-9a-f]++");
    String name =
        hash ? "Commit " + change.substring(0, Math.min(change.length(), 12)) : "Change " + change;
    return new Finding(
        "suspect-commit",
        name + " is named as the likely cause.",
        "Test it and its parent. The parent must pass, not just fail in another way.",
        List.of(evidence),
        Map.of(Finding.SUSPECT_COMMIT, change));
  }
}
