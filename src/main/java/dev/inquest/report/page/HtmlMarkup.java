package dev.inquest.report.page;

import static java.util.stream.Collectors.joining;

import dev.inquest.platform.Resources;
import java.util.List;

/** One page that loads nothing and runs nothing. */
public final class HtmlMarkup implements Markup {
  @Override
  public String page(String title, String body) {
    return """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>%s</title>
    <style>
    %s
    </style>
    </head>
    <body>
    %s
    %s
    </body>
    </html>
    """
        .formatted(
            escape(title),
            String.join("\n", Resources.dataLines(HtmlMarkup.class, "report.css")),
            title(title),
            body);
  }

  @Override
  public String title(String title) {
    return "<h1>" + line(List.of(Inline.words(title))) + "</h1>";
  }

  @Override
  public String block(Block block) {
    return switch (block) {
      case Block.Heading(String text) -> "<h2>" + escape(text) + "</h2>";
      case Block.Paragraph(var runs) -> "<p>" + line(runs) + "</p>";
      case Block.Bullets(var items) -> bullets(items);
      case Block.Table(var rows) -> table(rows);
      case Block.Code code -> "<pre>\n" + escape(code.text()) + "\n</pre>";
      case Block.Fold(String summary, var blocks) ->
          "<details><summary>" + escape(summary) + "</summary>\n" + blocks(blocks) + "\n</details>";
    };
  }

  private static String bullets(List<Block.Item> items) {
    if (items.getFirst().label().isEmpty()) {
      return items.stream()
          .map(item -> "<li>" + line(item.runs()) + "</li>\n")
          .collect(joining("", "<ul>\n", "</ul>"));
    }
    return items.stream()
        .map(item -> "<dt>" + escape(item.label()) + "</dt><dd>" + line(item.runs()) + "</dd>\n")
        .collect(joining("", "<dl>\n", "</dl>"));
  }

  private static String table(List<List<Inline>> rows) {
    var html = new StringBuilder("<table>\n");
    for (int i = 0; i < rows.size(); i++) {
      String tag = i == 0 ? "th" : "td";
      html.append("<tr>");
      rows.get(i)
          .forEach(cell -> html.append("<%s>%s</%s>".formatted(tag, line(List.of(cell)), tag)));
      html.append("</tr>\n");
    }
    return html.append("</table>").toString();
  }

  private static String line(List<Inline> runs) {
    return Prose.withCode(runs).stream()
        .map(
            run ->
                run.style() == Inline.Style.WORDS
                    ? escape(run.text())
                    : "<code>" + escape(run.text()) + "</code>")
        .collect(joining());
  }

  /** Text never goes into an attribute, so quotes can stay. */
  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
