package dev.inquest.report.page;

/** A piece of a line. Whatever its text holds, no markup gives it a meaning. */
public record Run(Style style, String text) {
  public enum Style {
    WORDS,
    CODE,
    /** A commit's hash, which the tracker may link to that commit. */
    HASH
  }

  public Run {
    text = Printable.line(text);
    style = style == Style.HASH && !text.matches("[0-9a-f]{7,64}") ? Style.CODE : style;
  }

  public Run clipped(int length) {
    return text.length() <= length ? this : new Run(style, Printable.clip(text, length));
  }

  public static Run words(String text) {
    return new Run(Style.WORDS, text);
  }

  public static Run code(String text) {
    return new Run(Style.CODE, text);
  }

  public static Run hash(String text) {
    return new Run(Style.HASH, text);
  }
}
