package dev.inquest.report.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Jira's wiki markup. */
public final class JiraMarkup implements Markup {
  /**
   * All that can start an effect, a list, an emoticon, a link, an entity, an issue key or a block
   * such as {@code h1.} Readers of this markup disagree on backslashes, but all know entities.
   */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[\\\\&#@<+^~*|\\[\\]{}!]|(?<![\\p{L}\\p{N}])[-_]|[-_](?![\\p{L}\\p{N}])|(?<=[A-Z0-9])-(?=\\d)"
              + "|\\?(?=\\?)|(?<=\\?)\\?|[:;](?=[-()DPp/])|(?<=mailto|file):|\\((?=[!-~]{1,7}\\))"
              + "|(?<=^h\\d|^bq|www)\\.");

  private static final Pattern BLOCK_END = Pattern.compile("(?i)\\{(?=noformat)");

  @Override
  public String title(String title) {
    return "{noformat}" + inBlock(title) + "{noformat}";
  }

  @Override
  public String block(Block block) {
    return switch (block) {
      case Block.Heading(String text) -> "h3. " + text;
      case Block.Paragraph(var runs) -> line(runs);
      case Block.Bullets(var items) -> items.stream().map(JiraMarkup::item).collect(joining("\n"));
      case Block.Table(var rows) -> table(rows);

      case Block.Code code -> "{noformat}\n" + inBlock(code.text()) + "\n{noformat}";
      case Block.Fold(String summary, var blocks) -> "h4. " + summary + "\n\n" + blocks(blocks);
    };
  }

  /** Nothing can be escaped in a block, so an invisible space breaks what would end it. */
  private static String inBlock(String text) {
    return BLOCK_END.matcher(text).replaceAll("{\u200B");
  }

  private static String item(Block.Item item) {
    return "* " + (item.label().isEmpty() ? "" : "*" + item.label() + ":* ") + line(item.runs());
  }

  private static String table(List<List<Inline>> rows) {
    var lines = new ArrayList<String>();
    for (List<Inline> row : rows) {
      String bar = lines.isEmpty() ? "||" : "|";
      lines.add(
          row.stream()
              .map(cell -> " " + line(List.of(cell)) + " ")
              .collect(joining(bar, bar, bar)));
    }
    return String.join("\n", lines);
  }

  private static String line(List<Inline> runs) {
    var line = new StringBuilder();
    for (Inline run : Prose.withCode(runs)) {
      boolean plain = run.style() == Inline.Style.WORDS || run.text().isBlank();
      line.append(plain ? escape(run.text()) : "{{" + escape(run.text().strip()) + "}}");
    }
    return line.toString().strip();
  }

  private static String escape(String text) {
    return SPECIAL.matcher(text).replaceAll(c -> "&#" + (int) c.group().charAt(0) + ";");
  }
}
