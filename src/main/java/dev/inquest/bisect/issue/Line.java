package dev.inquest.bisect.issue;

/** A line of a report, and the bytes of the document that it came from. */
record Line(String text, long start, long end) {
  Line withText(String other) {
    return new Line(other, start, end);
  }

  boolean isBlank() {
    return text.isBlank();
  }

  int indent() {
    return text.length() - text.stripLeading().length();
  }
}
