package dev.inquest.platform;

/** Text that may grow without end, of which the start and the end are kept. Thread-safe. */
public final class CappedText {
  private final int half;
  private final StringBuilder head = new StringBuilder();
  private final StringBuilder tail = new StringBuilder();
  private long length;

  public CappedText(int limit) {
    half = limit / 2;
  }

  public synchronized void append(String text) {
    length += text.length();
    int fits = Math.min(half - head.length(), text.length());
    head.append(text, 0, fits);
    tail.append(text, fits, text.length());
    // Trimming seldom keeps the cost of appending linear.
    if (tail.length() > 2L * half) {
      tail.delete(0, tail.length() - half);
    }
  }

  /** How much was appended, kept or not. */
  public synchronized long length() {
    return length;
  }

  public synchronized boolean cut() {
    return length > 2L * half;
  }

  @Override
  public synchronized String toString() {
    if (!cut()) {
      return head.toString() + tail;
    }
    String end = tail.substring(tail.length() - half);
    return head + "\n[" + (length - 2L * half) + " characters left out]\n" + end;
  }
}
