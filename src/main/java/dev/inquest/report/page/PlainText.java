package dev.inquest.report.page;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Text with no markup, for 80 columns. Quoted text is indented, and never wrapped. */
public final class PlainText implements Markup {
  private static final int WIDTH = 78;

  @Override
  public String title(String title) {
    return title;
  }

  @Override
  public String block(Block block) {
    return switch (block) {
      case Block.Heading(String text) -> text + "\n" + "-".repeat(text.length());
      case Block.Paragraph(var runs) -> wrap("", "", runs);
      case Block.Bullets(var items) -> items.stream().map(PlainText::item).collect(joining("\n"));
      case Block.Table(var rows) -> table(rows);
      case Block.Code code ->
          code.text().lines().map(line -> line.isEmpty() ? "" : "  " + line).collect(joining("\n"));
      case Block.Fold(String summary, var blocks) ->
          block(new Block.Heading(summary)) + "\n\n" + blocks(blocks);
    };
  }

  private static String item(Block.Item item) {
    return wrap("* " + (item.label().isEmpty() ? "" : item.label() + ": "), "  ", item.runs());
  }

  private static String table(List<List<Inline>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<Inline> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).text().length());
      }
    }
    var lines = new ArrayList<String>();
    for (List<Inline> row : rows) {
      var line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = row.get(i).text();
        line.append("  ").append(cell).append(" ".repeat(widths[i] - cell.length()));
      }
      lines.add(line.toString().stripTrailing());
    }
    return String.join("\n", lines);
  }

  public static String wrap(String first, String indent, String sentence) {
    return wrap(first, indent, List.of(Inline.words(sentence)));
  }

  /** Breaks lines between words, but not inside code, which people copy and search for. */
  private static String wrap(String first, String indent, List<Inline> runs) {
    var words = new ArrayList<>(List.of(new StringBuilder()));
    for (Inline run : runs) {
      String[] parts =
          run.style() == Inline.Style.WORDS ? run.text().split(" ", -1) : new String[] {run.text()};
      words.getLast().append(parts[0]);
      for (int i = 1; i < parts.length; i++) {
        words.add(new StringBuilder(parts[i]));
      }
    }
    var text = new StringBuilder(first).append(words.getFirst());
    int lineStart = 0;
    for (StringBuilder word : words.subList(1, words.size())) {
      if (text.length() - lineStart + 1 + word.length() > WIDTH) {
        lineStart = text.append('\n').length();
        text.append(indent);
      } else {
        text.append(' ');
      }
      text.append(word);
    }
    return text.toString();
  }
}
