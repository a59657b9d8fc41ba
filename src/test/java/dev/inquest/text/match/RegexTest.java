package dev.inquest.text.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class RegexTest {
  @Property(seed = "1", tries = 20_000)
  void thePrefilterNeverHidesAMatch(
      @ForAll("patterns") String regex,
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 6) String text) {
    boolean found = Pattern.compile(regex).matcher(text).find();
    assertThat(Regex.of(regex).isIn(text)).isEqualTo(found);
    assertThat(Regex.of(regex).in(text) != null).isEqualTo(found);
  }

  @Provide
  Arbitrary<String> patterns() {
    List<String> pieces =
        List.of(
            "a",
            "b",
            "ab",
            "c?",
            "a*+",
            "b+",
            "a{0,2}",
            "c{2}",
            "[ab]",
            "[^a]",
            "[a-c]",
            "[Aa]b",
            "(?i)",
            "B",
            "\\b",
            "(?:a.|b)",
            "(?:a+b|c)?",
            "(?:ab)+",
            "(?<=^a)",
            "\\w",
            ".",
            "(a|bc)",
            "(?:ab|)",
            "(?:ca)?",
            "(?:^|b)",
            "(?!a)",
            "(?<=b)",
            "(?=c)",
            "(?:a|b)+?",
            "|",
            "|^",
            "$",
            "\\p{L}");
    return Arbitraries.of(pieces)
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(parts -> String.join("", parts))
        .flatMap(body -> Arbitraries.of(body, "^" + body));
  }

  @Test
  void literalsRunThroughAlternativesAndLetterCase() {
    assertThat(Prefilter.of("^\\d++ ([Bb]us|Page) error\\b").literals())
        .containsExactly(" bus error", " page error");
    assertThat(Prefilter.of("(?i)Token=\\w+").admits("A TOKEN=7")).isTrue();
    assertThat(Prefilter.of("(?m)^key: ").admits("a\nkey: 7")).isTrue();
    assertThat(Prefilter.of("^key: ").admits("a key: 7")).isFalse();
  }

  @Test
  void givesUpInsteadOfBacktrackingForEver() {
    Regex hopeless = Regex.of("(.*)a(.*)a(.*)a(.*)\\d");
    String text = "a".repeat(100_000);
    assertThat(hopeless.in(text)).isNull();
    assertThat(hopeless.remove(text)).isEqualTo(text);
    assertThat(hopeless.isIn("aaaa1")).isTrue();
  }
}
