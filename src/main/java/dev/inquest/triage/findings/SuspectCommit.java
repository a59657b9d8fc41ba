package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A commit or pull request that someone blames. */
final class SuspectCommit {
  /** A hash (also after {@code git describe}'s "-g"), a pull request, or a review or SVN number. */
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?:(?<![\\w./+-])|(?<=-g|/rG|/commit/|/commits/|id=))(?=\\d*+[a-f])(?=[a-f]*+\\d)[0-9a-f]{7,40}+(?![\\w^~]|\\.\\.|\\.\\w)"
              + "|(?<![\\w&])#\\d{3,7}\\b|/pull/\\d++|\\b[rD]\\d{5,6}\\b");

  private static final Pattern BLAMES_WHAT_FOLLOWS =
      Pattern.compile(
          "(?i)\\b(?:bisect(?:s|ed|ion|ing)?\\b|regress(?:ion|ed)"
              + " (?:commit|in|by|from|with|after)|first bad"
              + " commit|(?:caused|introduced|broken|triggered|exposed)"
              + " (?:by|in|with)|culprit|guilty|causing this|blame|start(?:s|ed|ing)(?: \\w++){0,2}"
              + " (?:with|at|after|from)|(?:fail|crash|break)\\w*+ (?:after|since)"
              + "|revert(?:ing)?|suspect|^probably)");
  private static final Pattern BLAMES_WHAT_PRECEDES =
      Pattern.compile(
          "(?i)\\b(?:is the first bad|introduced|(?<!and"
              + " )causes|caused|broke|responsible|culprit|to blame)\\b");
  private static final Pattern EXCUSES =
      Pattern.compile(
          "(?i)\\bfix(?:ed)? (?:in|by|with)|\\bdup(?:licate|e)?\\b|n[o'’]t (?:\\w++"
              + " )?(?:cause|introduc|respons|help|fix|solve|think|the culprit)|bisect-rustc --"
              // The search was for the fix, or a revert did nothing.
              + "|\\bthe fix\\b(?! (?:for|in|from))|(?:stop\\w++|no longer) (?:crash|fail)"
              + "|no (?:difference|effect|change)|revert.{0,120}? still "
              // The number is another report's.
              + "|\\b(?:same as|similar|(?:un)?related to)\\b");

  /** The good end of a search, or both ends of a range. */
  private static final Pattern AN_END =
      Pattern.compile("(?i)\\b(?:good|working|between)\\b[^,.;]{0,60}$");

  private static final int WORDS_AFTER_CUE = 10;
  private static final int WORDS_BEFORE_CUE = 4;

  private SuspectCommit() {}

  static List<Finding> find(Report report) {
    var findings = new ArrayList<Finding>();
    for (Excerpt sentence : report.sentences()) {
      blamed(sentence.text()).ifPresent(change -> findings.add(finding(change, sentence)));
    }
    return findings;
  }

  private static Optional<String> blamed(String sentence) {
    List<MatchResult> changes = CHANGE.matcher(sentence).results().toList();
    if (changes.isEmpty() || EXCUSES.matcher(sentence).find()) {
      return Optional.empty();
    }
    Matcher before = BLAMES_WHAT_FOLLOWS.matcher(sentence);
    Matcher after = BLAMES_WHAT_PRECEDES.matcher(sentence);
    Optional<MatchResult> change =
        before.find()
            ? changes.stream()
                .filter(c -> areClose(sentence, before.end(), c.start(), WORDS_AFTER_CUE))
                .findFirst()
            : Optional.empty();
    if (change.isEmpty() && after.find()) {
      change =
          changes.reversed().stream()
              .filter(c -> areClose(sentence, c.end(), after.start(), WORDS_BEFORE_CUE))
              .findFirst();
    }
    return change
        .filter(found -> !AN_END.matcher(sentence).region(0, found.start()).find())
        .map(found -> found.group().replace("/pull/", "#"));
  }

  private static boolean areClose(String sentence, int from, int to, int words) {
    String between = from <= to ? sentence.substring(from, to) : null;
    return between != null
        && StringUtils.countMatches(between, ' ') <= words
        && !between.contains(". ");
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
