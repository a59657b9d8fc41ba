package dev.inquest.report.page;

import java.util.List;

/** Writes a report in one language. */
public interface Markup {
  String title(String title);

  String block(Block block);

  default String blocks(List<Block> blocks) {
    return String.join("\n\n", blocks.stream().map(this::block).toList());
  }

  /** The report as one file. */
  default String page(String title, String body) {
    return title(title) + "\n\n" + body + "\n";
  }
}
