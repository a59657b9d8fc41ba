package dev.inquest.text.clean;

import org.jspecify.annotations.Nullable;

/** A line while it is being cleaned. */
final class WorkingLine {
  final long start;
  long end;

  /** What has been taken off the front. */
  String prefix = "";

  String text;

  /** Which of several parallel jobs printed it, when the prefix says. */
  @Nullable String job;

  WorkingLine(String text, long start, long end) {
    this.text = text;
    this.start = start;
    this.end = end;
  }

  void dropPrefix(int length) {
    prefix += text.substring(0, length);
    text = text.substring(length);
  }

  /** The number of white space characters before the text. */
  private int margin() {
    int count = 0;
    while (count < text.length() && text.charAt(count) <= ' ') {
      count++;
    }
    return count;
  }

  Line toLine() {
    return new Line(text.strip(), margin(), start, end);
  }
}
