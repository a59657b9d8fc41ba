package dev.inquest.text.event;

/** How many lines may lie between the parts of one report. */
public enum Reach {
  /** One program printed both, with at most a blank line or a remark between. */
  ADJACENT(3),
  /** A short block lies between, such as a source line with its caret, or registers. */
  CLOSE(10),
  /** Other output lies between. */
  NEAR(30),
  /** Someone has pasted them one by one. */
  FAR(200),
  /** A whole function or memory map was dumped between. */
  DISTANT(5000);

  public final int lines;

  Reach(int lines) {
    this.lines = lines;
  }
}
