package dev.inquest.issue;

/** A line of a report, and the bytes of the document that it came from. */
record PostLine(String text, long start, long end) {
  PostLine withText(String other) {
    return new PostLine(other, start, end);
  }

  boolean isBlank() {
    return text.isBlank();
  }

  int indent() {
    return text.length() - text.stripLeading().length();
  }
}
