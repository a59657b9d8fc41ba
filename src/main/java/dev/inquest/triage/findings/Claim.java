package dev.inquest.triage.findings;

import dev.inquest.model.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A clause of a sentence, and whether it says that something works or fails. */
record Claim(String text, Outcome outcome) {
  enum Outcome {
    WORKS,
    FAILS,
    UNSAID
  }

  private static final Pattern CONTRAST =
      Pattern.compile(
          "(?i)[,(]? ?\\b(?:but|while|whereas|however|although|though)\\b,? |; |, and | and"
              + " (?=(?:it )?(?:fails|crashes|works|passes|breaks)\\b)|, (?=(?:it"
              + " )?(?:fails|crashes|works|passes)\\b)");
  private static final String NOT =
      "(?:n[o'’]t|\\bno longer|\\bnever|\\bno|\\bwithout(?: any)?|\\bunable to) (?:\\w++ ){0,3}?";
  private static final String FAILURE =
      "(?:crash|fail|break|broke|regress|segfault|panic|assert|ice[sd]?\\b|repro|happen|occur|affect|trigger|error|issue|problem)";
  private static final String SUCCESS =
      "(?:work(?:s|ed|ing)?\\b(?! ?-?around)|(?<=\\S"
          + " )(?:fine|ok(?:ay)?)\\b|succe|(?<=(?:is|was|last|known)"
          + " )good\\b|^good:|(?:compile|build|link|passe)s(?=\\W*+$|"
          + " (?:with|without|in|on|under|if|when)\\b)|unaffected)";
  private static final Pattern NO_SUCCESS =
      Pattern.compile(NOT + "(?:work|help|fix|solve|build|compile|link|complete|succe)");
  private static final Pattern NO_FAILURE =
      Pattern.compile(NOT + FAILURE + "|go(?:es)? away|went away|disappear|\\bavoid|\\bprevent");
  private static final Pattern FAILS =
      Pattern.compile(
          "\\b(?:crash|fail|break|broke|regress|segfault|panic|asserts|ice[sd]?\\b|repro|happen|occur|affect|trigger|bad\\b|go(?:es)?"
              + " back to)");
  private static final Pattern WORKS = Pattern.compile("\\b" + SUCCESS);

  static List<Claim> in(Excerpt sentence) {
    var claims = new ArrayList<Claim>();
    Outcome before = Outcome.UNSAID;
    for (String clause : CONTRAST.split(sentence.text(), -1)) {
      Outcome outcome = outcome(clause.toLowerCase(Locale.ROOT), before);
      claims.add(new Claim(clause, outcome));
      before = outcome;
    }
    return claims;
  }

  private static Outcome outcome(String clause, Outcome before) {
    if (NO_SUCCESS.matcher(clause).find()) {
      return Outcome.FAILS;
    }
    if (NO_FAILURE.matcher(clause).find()) {
      return Outcome.WORKS;
    }
    if (FAILS.matcher(clause).find()) {
      return Outcome.FAILS;
    }
    if (WORKS.matcher(clause).find()) {
      return Outcome.WORKS;
    }
    // "It crashes with 16, but not with 15."
    boolean denies =
        clause.startsWith("not ") || clause.matches(".*(?:does|do|did|is)(?: not|n['’]t)\\W*+");
    if (!denies || before == Outcome.UNSAID) {
      return Outcome.UNSAID;
    }
    return before == Outcome.WORKS ? Outcome.FAILS : Outcome.WORKS;
  }
}
