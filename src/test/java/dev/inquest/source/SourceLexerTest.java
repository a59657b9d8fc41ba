package dev.inquest.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class SourceLexerTest {
  private static List<String> tokens(String file, String text) {
    var lexer = new SourceLexer(Language.of(file));
    return text.lines()
        .flatMap(
            line ->
                lexer.next(line).stream()
                    .map(token -> token.kind() + " " + line.substring(token.start(), token.end())))
        .toList();
  }

  @Test
  void cpp() {
    assertThat(tokens("a.cpp", "#if 1'000 /* a\n/* b */ int c = '\"'; R\"x(\")x\" // d"))
        .containsExactly(
            "NAME #if",
            "NUMBER 1'000",
            "COMMENT /* a",
            "COMMENT /* b */",
            "TYPE int",
            "STRING '\"'",
            "STRING R\"x(\")x\"",
            "COMMENT // d");
  }

  @Test
  void rustHasLifetimesRawStringsAndNestedComments() {
    assertThat(tokens("a.rs", "fn f<'a>(x: &'a u8) { bug!(r#\"\"\"#) } /* /* */ fn */"))
        .containsExactly(
            "KEYWORD fn", "TYPE u8", "NAME bug!", "STRING r#\"\"\"#", "COMMENT /* /* */ fn */");
  }

  @Test
  void swiftHasStringsOfManyLines() {
    assertThat(tokens("a.swift", "@main let s = \"\"\"\nlet \"\n\"\"\""))
        .containsExactly(
            "NAME @main", "KEYWORD let", "STRING \"\"\"", "STRING let \"", "STRING \"\"\"");
  }

  @Property(seed = "1")
  void tokensAreInOrderAndInsideTheLine(
      @ForAll Language language,
      @ForAll @Chars({'"', '\'', '\\', '/', '*', 'R', 'r', '#', '(', ')', '1', ' ', '\n', '!'})
          String text) {
    var lexer = new SourceLexer(language);
    text.lines()
        .forEach(
            line -> {
              int at = 0;
              for (SourceLexer.Token token : lexer.next(line)) {
                assertThat(token.start()).isBetween(at, token.end() - 1);
                at = token.end();
              }
              assertThat(at).isLessThanOrEqualTo(line.length());
            });
  }
}
