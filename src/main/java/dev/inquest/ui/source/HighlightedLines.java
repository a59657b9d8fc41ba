package dev.inquest.ui.source;

import dev.inquest.source.Language;
import dev.inquest.source.SourceFile;
import dev.inquest.source.SourceLexer;
import dev.inquest.ui.controls.CodeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The highlighted lines of a file from {@code from} up to {@code to}, counted from 0. */
record HighlightedLines(SourceFile file, int from, int to, CodeView.Content content) {
  static final int REACH = 1200;

  static HighlightedLines around(SourceFile file, int line) {
    int centre = Math.clamp(line, 0, file.lines().size());
    int from = Math.max(0, centre - REACH);
    int to = Math.min(file.lines().size(), centre + REACH);
    var lexer = new SourceLexer(Language.of(file.path()));
    var lines = new ArrayList<CodeView.Line>();
    // From the top, as a comment or string may have been opened there.
    for (int i = 0; i < to; i++) {
      String text = file.lines().get(i);
      List<SourceLexer.Token> tokens = lexer.next(text);
      if (i >= from) {
        lines.add(
            new CodeView.Line(
                text,
                tokens.stream()
                    .map(
                        token ->
                            new CodeView.Styled(
                                token.start(),
                                token.end(),
                                token.kind().name().toLowerCase(Locale.ROOT)))
                    .toList()));
      }
    }
    return new HighlightedLines(file, from, to, CodeView.Content.of(lines));
  }

  boolean holds(int line) {
    return from <= line && line < to;
  }
}
