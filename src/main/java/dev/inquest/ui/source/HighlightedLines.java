package dev.inquest.ui.source;

import dev.inquest.source.SourceFile;
import dev.inquest.ui.controls.CodeView;
import java.util.ArrayList;

/** The highlighted lines of a file from {@code from} up to {@code to}, counted from 0. */
record HighlightedLines(SourceFile file, int from, int to, CodeView.Content content) {
  static final int REACH = 1200;

  static HighlightedLines around(SourceFile file, int line) {
    int centre = Math.clamp(line, 0, file.lines().size());
    int from = Math.max(0, centre - REACH);
    int to = Math.min(file.lines().size(), centre + REACH);
    // From the top, as a comment or string may have been opened there.
    var highlighter = new Highlighter(file.path());
    var lines = new ArrayList<CodeView.Line>();
    for (int i = 0; i < to; i++) {
      CodeView.Line styled = highlighter.next(file.lines().get(i));
      if (i >= from) {
        lines.add(styled);
      }
    }
    return new HighlightedLines(file, from, to, CodeView.Content.of(lines));
  }

  boolean holds(int line) {
    return from <= line && line < to;
  }
}
