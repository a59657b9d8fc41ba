package dev.inquest.reduce.syntax;

/** The tokens from {@code first} to {@code last}, both included. It is empty if last is less. */
public record TokenRange(int first, int last) {
  public int size() {
    return Math.max(0, last - first + 1);
  }

  public boolean contains(int token) {
    return first <= token && token <= last;
  }

  public boolean contains(TokenRange other) {
    return first <= other.first && other.last <= last;
  }
}
