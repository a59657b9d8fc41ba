package dev.inquest.text.event;

import java.util.List;

/** What one tool prints around its frames. An instance reads one text. */
public interface Dialect {
  /** Looks at the cursor's line, and takes it and any around it that belong to an event. */
  void read(Cursor cursor);

  /**
   * Literals, one of which is in or near every report in this dialect. A long log is parsed only
   * around them. Each has from seven to sixty bytes.
   */
  List<String> anchors();
}
