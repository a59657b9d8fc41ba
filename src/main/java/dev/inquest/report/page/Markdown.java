package dev.inquest.report.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * GitHub's Markdown. GitHub finds mentions, issue numbers, hashes and emoji after it has undone
 * backslash escapes, so the only safe place for a doubtful word is a code span.
 */
public final class Markdown implements Markup {
  private static final Pattern WORD =
      Pattern.compile("(?<=^| )[(\"']{0,2}+(?<core>[^ ]+?)[.,;:?)\"']{0,3}(?= |$)");
  private static final Pattern HARMLESS =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}][\\p{L}\\p{M}\\p{N}'’.,/…%+>-]*+|[…–—/%.,;:()]+");

  /** A hash, a host, or a key such as {@code GH-12} or {@code D1234}. */
  private static final Pattern LINKED =
      Pattern.compile(
          "\\b(?:\\p{XDigit}{7,}+|(?i:gh)-\\d+|[A-Z]+-\\d+|[A-Zr]{1,2}\\d{4,})\\b|\\b(?i:www)\\.");

  private static final Pattern LIST_NUMBER = Pattern.compile("^( *\\d{1,9})([.)])(?= |$)");

  private static final Pattern BACKTICKS = Pattern.compile("`+");

  /**
   * A title field takes plain text. Indented, it is also harmless if it is pasted with the body.
   */
  @Override
  public String title(String title) {
    return "    " + title;
  }

  @Override
  public String block(Block block) {
    return switch (block) {
      case Block.Heading(String text) -> "### " + text;
      case Block.Paragraph(var runs) -> line(runs);
      case Block.Bullets(var items) -> items.stream().map(Markdown::item).collect(joining("\n"));
      case Block.Table(var rows) -> table(rows);
      case Block.Code code -> {
        String fence = "`".repeat(Math.max(3, longestBackticks(code.text()) + 1));
        yield fence + code.language() + "\n" + code.text() + "\n" + fence;
      }
      case Block.Fold(String summary, var blocks) ->
          "<details><summary><strong>%s</strong></summary>\n<p>\n\n%s\n\n</p>\n</details>"
              .formatted(summary, blocks(blocks));
    };
  }

  private static String item(Block.Item item) {
    return "- " + (item.label().isEmpty() ? "" : "**" + item.label() + ":** ") + line(item.runs());
  }

  private static String table(List<List<Inline>> rows) {
    var lines = new ArrayList<String>();
    for (List<Inline> row : rows) {
      // A table splits at pipes before it reads code spans, and a backslash would undo the escape.
      lines.add(
          row.stream()
              .map(cell -> line(List.of(cell)).replace("\\|", "\\ |").replace("|", "\\|"))
              .collect(joining(" | ", "| ", " |")));
    }
    lines.add(1, "|" + " --- |".repeat(rows.getFirst().size()));
    return String.join("\n", lines);
  }

  private static String line(List<Inline> runs) {
    var line = new StringBuilder();
    for (Inline run : Prose.withCode(runs)) {
      String text =
          switch (run.style()) {
            case WORDS -> WORD.matcher(run.text()).replaceAll(word -> safe(run.text(), word));
            case CODE -> span(run.text());
            case HASH -> run.text();
          };
      boolean touching =
          text.startsWith("`") && !line.isEmpty() && line.charAt(line.length() - 1) == '`';
      line.append(touching ? " " : "").append(text);
    }
    return LIST_NUMBER.matcher(line.toString().strip()).replaceFirst("$1\\\\$2");
  }

  private static String safe(String text, MatchResult word) {
    int end = word.end("core");
    // The brackets of f(x) belong to it.
    if (word.group("core").contains("(") && text.startsWith(")", end)) {
      end++;
    }
    String core = text.substring(word.start("core"), end);
    boolean harmless = HARMLESS.matcher(core).matches() && !LINKED.matcher(core).find();
    return Matcher.quoteReplacement(
        harmless
            ? word.group()
            : text.substring(word.start(), word.start("core"))
                + span(core)
                + text.substring(end, word.end()));
  }

  private static String span(String text) {
    if (text.isBlank()) {
      return text;
    }
    String ticks = "`".repeat(longestBackticks(text) + 1);
    String padding = ticks.length() > 1 ? " " : "";
    return ticks + padding + text + padding + ticks;
  }

  private static int longestBackticks(String text) {
    return BACKTICKS
        .matcher(text)
        .results()
        .mapToInt(run -> run.end() - run.start())
        .max()
        .orElse(0);
  }
}
