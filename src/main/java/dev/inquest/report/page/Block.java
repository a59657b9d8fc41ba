package dev.inquest.report.page;

import java.util.List;

/** A part of a report that starts on a line of its own. */
public sealed interface Block {
  /** Its text is Inquest's own. */
  record Heading(String text) implements Block {}

  record Paragraph(List<Inline> runs) implements Block {
    public static Paragraph of(Inline... runs) {
      return new Paragraph(List.of(runs));
    }
  }

  record Bullets(List<Item> items) implements Block {}

  /** A bullet. Its label is Inquest's own, and may be empty. */
  record Item(String label, List<Inline> runs) {
    public static Item of(String label, Inline... runs) {
      return new Item(label, List.of(runs));
    }
  }

  /** The first row is the header. */
  record Table(List<List<Inline>> rows) implements Block {}

  /**
   * Text to be shown as it is.
   *
   * @param focus the index of the line that a cut must keep, with those after it
   */
  record Code(String language, String text, int focus) implements Block {
    public Code {
      text = Printable.text(text).stripTrailing();
    }

    public Code(String language, String text) {
      this(language, text, 0);
    }
  }

  /** Closed at first, where the markup can do that. Its summary is Inquest's own. */
  record Fold(String summary, List<Block> blocks) implements Block {}
}
