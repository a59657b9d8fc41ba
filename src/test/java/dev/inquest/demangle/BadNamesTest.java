package dev.inquest.demangle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.demangle.mangling.Output;
import dev.inquest.demangle.spelling.NameLayout;
import dev.inquest.demangle.spelling.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BadNamesTest {
  private static final List<String> MANGLED =
      RealNames.mangled().stream().map(row -> row.get(0)).toList();
  private static final List<String> SPELLED =
      Stream.concat(
              RealNames.mangled().stream().map(row -> row.get(1)),
              RealNames.rows("forms").stream().map(row -> row.get(0)))
          .toList();

  @Property(seed = "1", tries = 300)
  void aMutatedNameIsDemangledOrLeftAlone(@ForAll long seed) {
    var random = new Random(seed);
    for (int i = 0; i < 100; i++) {
      String name = mutate(MANGLED, random);
      String full = Demangler.full(name);
      assertThat(full).isEqualTo(Demangler.demangle(name).map(Name::full).orElse(name));
      assertThat(NameFinder.replace(name, Name::mangled)).isEqualTo(name);
      assertThat(Demangler.shortForm(name)).isEqualTo(Demangler.shortForm(full));
    }
    // A refusal leaves nothing behind for the next name.
    assertThat(Demangler.full("_Z1fIiEvT_")).isEqualTo("void f<int>(int)");
  }

  @Property(seed = "1", tries = 200)
  void anyTextHasFormsAndALayoutThatLosesNothing(@ForAll long seed) {
    var random = new Random(seed);
    for (int i = 0; i < 100; i++) {
      String text = mutate(SPELLED, random);
      var spelling = Spelling.of(text);
      assertThat(spelling.canonical()).isNotNull();
      assertThat(spelling.shortForm()).isNotNull();
      assertThat(spelling.parts().path()).isNotEmpty();
      assertThat(
              Demangler.suffixes(text).stream()
                  .map(suffix -> suffix.text())
                  .collect(Collectors.joining()))
          .isEqualTo(spelling.suffix());
      String laidOut =
          new NameLayout(spelling)
              .lines(_ -> false).stream().map(NameLayout.Line::text).collect(Collectors.joining());
      assertThat(laidOut.replace(" ", "")).isEqualTo(spelling.text().replace(" ", ""));
    }
  }

  @Test
  void everyPrefixOfANameIsSafe() {
    for (String name : MANGLED) {
      for (int length = 0; length < name.length(); length++) {
        String cut = name.substring(0, length);
        assertThat(NameFinder.replace(cut, Name::mangled)).isEqualTo(cut);
      }
    }
  }

  @Test
  void deepNestingIsRefusedOnASmallStack() throws InterruptedException {
    int n = 100_000;
    var deep =
        List.of(
            "_Z1f" + "P".repeat(n) + "i",
            "_Z1f" + "1AI".repeat(n) + "i" + "E".repeat(n),
            "_Z1fI" + "J".repeat(n) + "E".repeat(n) + "Evv",
            "_Z1fIX" + "ng".repeat(n) + "Li1EEEvv",
            "_Z1f" + "U1a".repeat(n) + "i",
            "_ZN" + "1a".repeat(n) + "C1Ev",
            "_Z1f" + "B1a".repeat(n) + "v",
            "_Z" + "Z".repeat(n) + "1fv" + "E1x".repeat(n),
            "_Z1fIXtl1A" + "di1x".repeat(n) + "Li1EEEEvv",
            "_ZN1A" + "CI1N1A".repeat(n),
            "_ZN1AcvT_IS1_EEv",
            "_ZN1AcvPT_IS1_EEv",
            "?x@@3" + "PA".repeat(n) + "HA",
            "?x@@3" + "V?$A@".repeat(n) + "H" + "@@".repeat(n) + "A",
            "?x@" + "?1??x@".repeat(n),
            "?" + "?$".repeat(n),
            "_RIC1a" + "R".repeat(n) + "uE",
            "_R" + "Nv".repeat(n) + "C1a" + "1b".repeat(n),
            "_RIC1aK" + "R".repeat(n) + "pE",
            "_RNvB_1a");
    var spelled = new ArrayList<String>();

    var thread =
        new Thread(
            null,
            () -> deep.forEach(name -> spelled.add(Demangler.full(name))),
            "small",
            512 << 10);
    thread.start();
    thread.join();

    assertThat(spelled.equals(deep)).isTrue();
    assertThat(Demangler.full("_Z1f" + "1AI".repeat(100) + "i" + "E".repeat(100)))
        .startsWith("f(A<A<");
  }

  @Test
  void aNameThatWouldExpandTooFarIsRefused() {
    assertThat(Demangler.full(doubling(10)).length()).isBetween(10_000, Output.MAX_NAME_BYTES);
    for (String bomb : List.of(doubling(35), rustDoubling(), msvcDoubling())) {
      assertThat(Demangler.full(bomb)).isEqualTo(bomb);
    }
  }

  @Test
  void longRepetitiveTextIsShortened() {
    for (String unit :
        List.of(
            "<",
            "(",
            "a::",
            "a<",
            "`",
            "<a as ",
            " (.a)",
            "operator ",
            "(*",
            "a.",
            "a ",
            "$LT$",
            "[")) {
      String text = unit.repeat(300_000 / unit.length());
      assertThat(Demangler.shortForm(text)).isNotEmpty();
      assertThat(Demangler.canonical(text)).isNotEmpty();
    }
    assertThat(NameFinder.find("?a@@3HA-".repeat(100_000))).hasSize(100_000);
  }

  /** Each parameter is a pair of the one before. */
  private static String doubling(int times) {
    var name = new StringBuilder("_Z1f1PIiiE");
    for (int i = 0; i < times; i++) {
      String previous = "S" + Integer.toString(i, 36).toUpperCase(Locale.ROOT) + "_";
      name.append("S_I").append(previous).append(previous).append('E');
    }
    return name.toString();
  }

  private static String rustDoubling() {
    var name = new StringBuilder("_RIC1a" + "T".repeat(30) + "u");
    for (int offset = 34; offset > 4; offset--) {
      name.append('B').append(Integer.toString(offset - 1, 36)).append("_E");
    }
    return name + "E";
  }

  private static String msvcDoubling() {
    return "?x@@3" + "V?$P@".repeat(40) + "VA@@V1@@@" + "V1@@@".repeat(39) + "A";
  }

  private static String mutate(List<String> texts, Random random) {
    var text = new StringBuilder(texts.get(random.nextInt(texts.size())));
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      String donor = texts.get(random.nextInt(texts.size()));
      int from = random.nextInt(donor.length());
      int at = random.nextInt(text.length() + 1);
      int removed = random.nextInt(20) == 0 ? text.length() : random.nextInt(4);
      text.replace(
          at,
          at + removed,
          donor.substring(from, Math.min(donor.length(), from + random.nextInt(8))));
    }
    return text.toString();
  }
}
