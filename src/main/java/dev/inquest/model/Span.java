package dev.inquest.model;

/**
 * The place that a fact came from, which is what links the panes.
 *
 * @param input the name of the document
 * @param start the offset of the first byte in the document's UTF-8 text
 * @param end the offset after the last byte
 */
public record Span(String input, long start, long end) {
  public boolean contains(String document, long offset) {
    return input.equals(document) && start <= offset && offset < end;
  }

  /** The smallest span that holds both. */
  public Span union(Span other) {
    return new Span(input, Math.min(start, other.start), Math.max(end, other.end));
  }
}
