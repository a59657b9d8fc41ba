package dev.inquest.issue;

import dev.inquest.model.Span;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A piece of code in a report.
 *
 * @param name the file that the report says it is
 * @param language null when neither a label nor the code itself tells
 * @param labelled whether the report says which language it is
 * @param fenced whether it is in a fence, and so surely meant as code
 * @param lead the words that lead up to it
 * @param position its place among all that the report holds
 */
record Listing(
    @Nullable String name,
    @Nullable FileType language,
    boolean labelled,
    boolean fenced,
    String text,
    Span span,
    String lead,
    int position) {

  private static final Pattern MAIN = Pattern.compile("(?<![\\w.:])main\\h*+\\(");
  private static final Pattern ELISION =
      Pattern.compile(
          "(?m)^\\h*+(?://|/\\*)?\\h*+(?:\\.\\.\\.|…)\\h*+(?:\\*/)?$|\\{ ?(?:\\.\\.\\.|…) ?\\}");
  private static final Pattern STATEMENT =
      Pattern.compile(
          "\\s*+(?:let |for\\b|if\\b|while\\b|return\\b|match |%[\\w.]++ = |[\\w.]++ = )");
  private static final Pattern AS_WORKAROUND =
      Pattern.compile(
          "(?i)work[- ]?around|\\b(?:works|fine|avoids?|goes away|instead|patch|fix(?:es|ed)?)\\b"
              + "|(?:not|n't|no longer|no) (?:crash|ICE|panic|hang)|going again");
  private static final Pattern AS_RESULT =
      Pattern.compile(
          "(?i)\\b(?:generate[sd]|produces|emits|becomes|expands to|(?:turned|transformed|lowered)"
              + " (?:in)?to|output|after|culprit|assertion is|relevant code)\\b[^.]*+$");

  boolean hasMain() {
    return MAIN.matcher(text).find();
  }

  boolean isHeader() {
    return name != null && name.matches(".*\\.(?:h|hh|hpp|hxx)");
  }

  /** Whether it shows that it is only a part of some program. */
  boolean isFragment() {
    return language != FileType.MIR
        && (ELISION.matcher(text).find()
            || startsWithStatement()
            || (language == null && !text.contains("{"))
            || text.chars().filter(c -> c == '{').count()
                != text.chars().filter(c -> c == '}').count());
  }

  boolean startsWithStatement() {
    return STATEMENT.matcher(text).lookingAt();
  }

  /** How unlikely it is to be the reproducer, on the scale of {@link DraftRecipe#doubt}. */
  int doubt() {
    return (isFragment() ? 5 : 0)
        + (AS_WORKAROUND.matcher(lead).find() ? 2 : 0)
        + (AS_RESULT.matcher(lead).find() ? 1 : 0)
        + (isHeader() ? 4 : 0);
  }
}
