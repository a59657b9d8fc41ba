package dev.inquest.triage.signature;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** How much two messages have in common, when they are not equal. */
record WordOverlap(Gist left, Gist right) {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]++|(?<=[a-z])(?=[A-Z])");
  private static final Set<String> FILLERS =
      Set.of(
          "the",
          "and",
          "but",
          "for",
          "not",
          "has",
          "have",
          "was",
          "were",
          "are",
          "with",
          "when",
          "this",
          "that",
          "from",
          "should",
          "must",
          "cannot",
          "failed",
          "assertion",
          "error",
          "expected",
          "unexpected",
          "found",
          "invalid",
          "get",
          "type",
          "called",
          "value");

  /** Neighbouring assertions share short explanations, such as "Invalid index". */
  private static final int SHORTEST_UNIQUE_EXPLANATION = 25;

  /** The words that both have, leaving out those that any message might. */
  int sharedWords() {
    var shared = new HashSet<>(words(left));
    shared.retainAll(words(right));
    return shared.size();
  }

  /**
   * True if one message could be a rewording of the other. Assertions must share their condition or
   * a long explanation.
   */
  boolean isAlike() {
    if (left.isCondition() && right.isCondition()) {
      return condition(left).equals(condition(right))
          || (hasUniqueExplanation(left) && explanation(left).equals(explanation(right)));
    }
    return sharedWords() * 10 >= (words(left).size() + words(right).size()) * 3
        && sharedWords() > 0;
  }

  static boolean hasUniqueExplanation(Gist gist) {
    return (gist.isCondition() ? explanation(gist) : gist.text()).length()
        >= SHORTEST_UNIQUE_EXPLANATION;
  }

  /** Of {@code condition && "explanation"}. */
  private static String condition(Gist gist) {
    return StringUtils.substringBefore(gist.text(), "&& \"");
  }

  private static String explanation(Gist gist) {
    return StringUtils.substringAfter(gist.text(), "&& \"");
  }

  private static Set<String> words(Gist gist) {
    return BETWEEN_WORDS
        .splitAsStream(gist.text())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .filter(word -> word.length() > 2 && !FILLERS.contains(word))
        .map(word -> Strings.CS.removeEnd(word, "s"))
        .collect(Collectors.toSet());
  }
}
