package dev.inquest.ui.source;

import dev.inquest.source.Language;
import dev.inquest.source.SourceLexer;
import dev.inquest.ui.controls.CodeView;
import java.util.Locale;

/** Styles source code a line at a time. Lines must come in order, from the top of the file. */
public final class Highlighter {
  private final SourceLexer lexer;

  public Highlighter(String fileName) {
    lexer = new SourceLexer(Language.of(fileName));
  }

  public static CodeView.Content content(String fileName, String text) {
    return CodeView.Content.of(text.lines().map(new Highlighter(fileName)::next).toList());
  }

  public CodeView.Line next(String line) {
    return new CodeView.Line(
        line,
        lexer.next(line).stream()
            .map(
                token ->
                    new CodeView.Styled(
                        token.start(), token.end(), token.kind().name().toLowerCase(Locale.ROOT)))
            .toList());
  }
}
