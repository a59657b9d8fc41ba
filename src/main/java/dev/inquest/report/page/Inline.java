package dev.inquest.report.page;

/** A piece of a line. Whatever its text holds, no markup gives it a meaning. */
public record Inline(Style style, String text) {
  public enum Style {
    WORDS,
    CODE,
    /** A commit's hash, which the tracker may link to that commit. */
    HASH
  }

  public Inline {
    text = Printable.line(text);
    style = style == Style.HASH && !text.matches("[0-9a-f]{7,64}") ? Style.CODE : style;
  }

  public Inline clipped(int length) {
    return text.length() <= length ? this : new Inline(style, Printable.clip(text, length));
  }

  public static Inline words(String text) {
    return new Inline(Style.WORDS, text);
  }

  public static Inline code(String text) {
    return new Inline(Style.CODE, text);
  }

  public static Inline hash(String text) {
    return new Inline(Style.HASH, text);
  }
}
