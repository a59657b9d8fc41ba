package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import dev.inquest.model.Finding;
import dev.inquest.text.match.Shape;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A commit or pull request that someone blames. */
final class SuspectCommit {
  /** A hash (also after {@code git describe}'s "-g"), a pull request, or a review or SVN number. */
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?:(?<![\\w./+-])|(?<=-g|/rG|/commit/|/commits/|id=))(?=\\d*+[a-f])(?=[a-f]*+\\d)[0-9a-f]{7,40}+(?![\\w^~]|\\.\\.|\\.\\w)"
              + "|(?<![\\w&])#\\d{3,7}\\b|/pull/\\d++|\\b(?:rL?|D)\\d{5,6}\\b");

  private static final Pattern BLAMES_WHAT_FOLLOWS =
      Pattern.compile(
          "(?i)\\b(?:bisect(?:s|ed|ion|ing)?\\b|regress(?:ion|ed)"
              + " (?:commit|in|by|from|with|after)|first bad"
              + " commit|(?:caused|introduced|broken|triggered|exposed)"
              + " (?:by|in|with)|culprit|guilty|causing this|blame|start(?:s|ed|ing)(?: \\w++){0,2}"
              + " (?:with|at|after|from)|(?:fail|crash|break)\\w*+ (?:after|since)"
              + "|revert(?:ing)?|suspect|^probably|^(?:this|it) is (?:likely|probably))");
  private static final Pattern BLAMES_WHAT_PRECEDES =
      Pattern.compile(
          "(?i)\\b(?:is the first bad|introduced|(?<!and"
              + " )causes|caused|broke|responsible|culprit|to blame|offending)\\b");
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

  private static final Pattern FIX_FOLLOWS =
      Pattern.compile(
          "(?i)\\b(?:(?:fixed|resolved|addressed|reverted)(?: \\w++ (?:trunk|main|master|nightly))?"
              + " (?:in|by|with)|fix(?: is| was| in|:)|fixing commit(?: is|:)?)(?: (?:commit|pr))?"
              + " \\S{0,120}$");
  private static final Pattern FIX_PRECEDES =
      Pattern.compile(
          "(?i)[`),]*+ (?:(?:which|that|apparently|has) )*+(?:(?:fix|resolv)e[sd] (?:it|this|the"
              + " (?:crash|issue|bug|ice|problem))\\b|(?:is|as) the fix)| and it (?:did"
              + " not|didn't|does not|doesn't) crash");
  private static final Shape GONE =
      Shape.of(
          "(?<!not |n't |be |not yet )\\bfixed\\b|no longer"
              + " (?:crash|fail|ice|repro|assert|happen)|(?:repro\\w*+|crash|ice|happen) any"
              + " ?more|reverse[ -]bisect|(?:went|gone) away (?:on|in)"
              + " (?:trunk|main)|(?:works|compiles|fine) (?:on|in|with) (?:current |latest"
              + " )?(?:trunk|main|master)");
  private static final Shape ACCUSES = Shape.of("regress|introduc|culprit|caus|first bad|broke");
  private static final Shape REVERSED = Shape.of("--regress[= ](?:success|non-ice|non-error)");

  /** A long remark or a commit's subject in brackets, which would part a cue from its change. */
  private static final Pattern ASIDE = Pattern.compile(" \\((?:[^()\\d]{20,}+|\"[^\"]*+\")\\)");

  private static final int MOST_FIXES = 100;
  private static final int WORDS_AFTER_CUE = 10;
  private static final int WORDS_BEFORE_CUE = 4;

  private SuspectCommit() {}

  static List<Finding> find(Report report) {
    var findings = new ArrayList<Finding>();
    List<Excerpt> sentences = report.sentences();
    List<Integer> naming =
        IntStream.range(0, sentences.size())
            .filter(at -> mayNameChange(sentences.get(at).text()))
            .boxed()
            .toList();
    boolean reversed = !naming.isEmpty() && isReversed(report);
    var fixes = new ArrayList<String>();
    naming.forEach(at -> addFixes(sentences.get(at).text(), fixes));
    for (int at : naming) {
      Excerpt sentence = sentences.get(at);
      blamed(ASIDE.matcher(sentence.text()).replaceAll(""))
          .filter(change -> fixes.stream().noneMatch(fix -> isSame(fix, change)))
          .filter(_ -> !soughtTheFix(sentences, at, reversed))
          .ifPresent(change -> findings.add(finding(change, sentence)));
    }
    return findings;
  }

  /**
   * Spares most sentences the patterns: every change has a number sign or five hex digits in a row.
   */
  private static boolean mayNameChange(String sentence) {
    int run = 0;
    for (int at = 0; at < sentence.length() && run < 5; at++) {
      run = HexFormat.isHexDigit(sentence.charAt(at)) ? run + 1 : 0;
    }
    return run == 5 || sentence.indexOf('#') >= 0 || sentence.contains("/pull/");
  }

  private static void addFixes(String sentence, List<String> fixes) {
    for (Matcher change = CHANGE.matcher(sentence); change.find() && fixes.size() < MOST_FIXES; ) {
      if (FIX_FOLLOWS.matcher(sentence).region(0, change.start()).find()
          || (FIX_PRECEDES.matcher(sentence).region(change.end(), sentence.length()).lookingAt()
              && !sentence.substring(0, change.start()).contains("evert"))) {
        fixes.add(name(change));
      }
    }
  }

  /** A hash may be shortened; a number may not. */
  private static boolean isSame(String a, String b) {
    return a.startsWith("#") ? a.equals(b) : a.startsWith(b) || b.startsWith(a);
  }

  private static String name(MatchResult change) {
    return change.group().replace("/pull/", "#");
  }

  /** Whether cargo-bisect-rustc was told to look for the end of a failure. */
  private static boolean isReversed(Report report) {
    return report.commands().stream()
            .anyMatch(command -> REVERSED.isIn(String.join(" ", command.words())))
        || report.linesWith("--regress").stream().anyMatch(line -> REVERSED.isIn(line.text()));
  }

  /** A bisection of a failure that has gone finds its fix, and is told in the same words. */
  private static boolean soughtTheFix(List<Excerpt> sentences, int at, boolean reversed) {
    String sentence = sentences.get(at).text().toLowerCase(Locale.ROOT);
    if (sentence.contains("regressed commit") || sentence.startsWith("regression in")) {
      return reversed;
    }
    if (!sentence.contains("bisect") || ACCUSES.isIn(sentence)) {
      return false;
    }
    return GONE.isIn(sentence)
        || (at > 0 && GONE.isIn(sentences.get(at - 1).text().toLowerCase(Locale.ROOT)));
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
        .map(SuspectCommit::name);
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
