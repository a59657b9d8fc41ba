package dev.inquest.issue;

import dev.inquest.model.Span;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A report sorted into its code, its commands and its words.
 *
 * @param typed the commands that stand on lines of their own
 * @param sentences all that is neither code nor command nor output
 * @param output what programs printed
 */
record SortedIssue(
    String title,
    List<Listing> listings,
    List<Typed> typed,
    List<Sentence> sentences,
    String prose,
    String output) {

  /** A line for a shell, the words before it, and the start of what it printed. */
  record Typed(String line, Span span, String lead, StringBuilder printed, int position) {}

  record Sentence(String text, int position) {}

  private static final Pattern RUNS =
      Pattern.compile("(?:^|[;&] *+)(?:\\./|qemu-|lli\\b|cargo run)(?!configure|x\\b|bin/|build/)");

  boolean runsAProgram() {
    return typed.stream().anyMatch(command -> RUNS.matcher(command.line()).find());
  }

  boolean says(Pattern words) {
    return words.matcher(prose).find() || words.matcher(output).find();
  }
}
