package dev.inquest.text.clean;

/**
 * A line as its program printed it.
 *
 * @param text with no white space at either end
 * @param start the offset in the document of the first byte that it came from
 * @param end the offset after the last one
 */
public record Line(String text, int indent, long start, long end) {
  public static final Line BLANK = new Line("", 0, 0, 0);

  public boolean isBlank() {
    return text.isEmpty();
  }
}
