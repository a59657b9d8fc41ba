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
          "(?i)[,(]? ?\\b(?:but|while|whereas|however|although|though)\\b,? |; |, and "
              + "| (?:before|until) (?=(?:I|we) )");

  /** These may part two claims, or only the items of a list. */
  private static final Pattern PAUSE = Pattern.compile("(?<=, | and )");

  private static final Pattern SUBJECT_FIRST = Pattern.compile("(?:\\S++ )?\\S*\\d");

  private static final Pattern DOUBT =
      Pattern.compile(
          "\\b(?:whether|unsure|no idea|wonder)|n[o'’]t (?:yet )?(?:sure|know|check|tried|test)");
  private static final String CURES = "(?:fix|solve|resolve)(?:e?s|e?d) (?:it|the|this|an?|my)\\b";
  private static final Pattern CURE = Pattern.compile("\\b" + CURES);
  private static final Pattern CURING_MOVE =
      Pattern.compile("(?:grad|updat|switch|revert|mov|go)ing (?:back )?to .{1,40}? " + CURES);
  private static final String NOT =
      "(?:n[o'’]t|\\bno longer|\\bnever|\\bno|\\bwithout(?: any)?|\\bunable to) (?:\\w++ ){0,3}?";
  private static final String FAILURE =
      "(?:crash|fail|break|broke|regress|segfault|panic|assert|ice[sd]?\\b|repro|happen|occur|affect|trigger|error|issue|problem)";
  private static final String SUCCESS =
      "(?:(?<!\\b(?:at|my|the|our) )work(?:s|ed|ing)?\\b(?! ?-?around| on"
          + " (?:an?|it|this)\\b)|(?<=\\S )(?:fine|ok(?:ay)?)\\b|succe|(?<=(?:is|was|last|known)"
          + " )good\\b|^good:|(?:compile|build|link|passe)s(?=\\W*+$|"
          + " (?:with|without|in|on|under|if|when)\\b)|unaffected)";
  private static final Pattern NO_SUCCESS =
      Pattern.compile(
          NOT
              + "(?:work|help|fix|solve|build|compile|link|complete|succe)|stop\\w++"
              + " (?:work|build|compil|link)");
  private static final Pattern NO_FAILURE =
      Pattern.compile(
          NOT
              + FAILURE
              + "|go(?:es)? away|went away|disappear|(?:is|was) gone"
              + ("|stop\\w++ " + FAILURE)
              + ("|\\b(?:avoid|prevent)\\w*+ (?:(?:it|this|that)\\b|(?:\\w++ ){0,2}?(?:bug|"
                  + FAILURE
                  + ")(?!\\w*+ files))"));
  private static final Pattern FAILS =
      Pattern.compile(
          "\\b(?:crash|fail|break|broke|regress|segfault|panic|asserts|ice[sd]?\\b|repro|happen|occur|affect|trigger|bad\\b|still"
              + " an? (?:issue|problem)|go(?:es)? back to)");
  private static final Pattern WORKS = Pattern.compile("\\b" + SUCCESS);

  static List<Claim> in(Excerpt sentence) {
    var claims = new ArrayList<Claim>();
    Outcome before = Outcome.UNSAID;
    for (String clause : CONTRAST.split(sentence.text(), -1)) {
      List<Claim> parts = parts(clause);
      claims.addAll(parts.size() > 1 ? parts : List.of(new Claim(clause, outcome(clause, before))));
      before = claims.getLast().outcome();
    }
    return claims;
  }

  /** "15 works, 16 and 17 crash": a new claim starts wherever the outcome turns. */
  private static List<Claim> parts(String clause) {
    var parts = new ArrayList<Claim>();
    if (DOUBT.matcher(clause.toLowerCase(Locale.ROOT)).find()) {
      return parts;
    }
    var unsaid = new StringBuilder();
    for (String piece : PAUSE.split(clause, -1)) {
      Outcome outcome = outcome(piece, Outcome.UNSAID);
      if (outcome == Outcome.UNSAID) {
        unsaid.append(piece);
        continue;
      }
      boolean turns = !parts.isEmpty() && parts.getLast().outcome() != outcome;
      // What stands between two claims goes with the one that has its subject first.
      boolean subjectFirst = SUBJECT_FIRST.matcher(piece).lookingAt();
      if (!parts.isEmpty() && !(turns && subjectFirst)) {
        extend(parts, unsaid.toString());
        unsaid.setLength(0);
      }
      if (turns || parts.isEmpty()) {
        parts.add(new Claim(unsaid + piece, outcome));
      } else {
        extend(parts, piece);
      }
      unsaid.setLength(0);
    }
    if (!parts.isEmpty()) {
      extend(parts, unsaid.toString());
    }
    return parts;
  }

  private static void extend(List<Claim> parts, String text) {
    Claim last = parts.removeLast();
    parts.add(new Claim(last.text() + text, last.outcome()));
  }

  private static Outcome outcome(String words, Outcome before) {
    String clause = words.toLowerCase(Locale.ROOT);
    if (DOUBT.matcher(clause).find()) {
      return Outcome.UNSAID;
    }
    if (NO_SUCCESS.matcher(clause).find()) {
      return Outcome.FAILS;
    }
    if (NO_FAILURE.matcher(clause).find()) {
      return Outcome.WORKS;
    }
    if (CURE.matcher(clause).find()) {
      // "Fixes the crash in 18" does not say on which side of the fix 18 lies.
      return CURING_MOVE.matcher(clause).find() ? Outcome.WORKS : Outcome.UNSAID;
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
