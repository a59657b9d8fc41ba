package dev.inquest.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Damaged text gives the same failures as the tools' own output. */
class DamageTest {
  @ParameterizedTest
  @EnumSource
  void eachKindIsUndoneInEveryCase(Damage damage) {
    for (Path file : Cases.in("tools")) {
      String text = Cases.text(file);
      assertThat(firstLineOfMessage(damage.apply(text)))
          .as("%s", file)
          .isEqualTo(firstLineOfMessage(text));
    }
  }

  @Property(seed = "1", tries = 1500)
  void twoKindsAreUndoneTogether(
      @ForAll Damage first, @ForAll Damage second, @ForAll("clean") Path file) {
    Assume.that(first.compareTo(second) < 0);

    String text = Cases.text(file);
    assertThat(firstLineOfMessage(second.apply(first.apply(text))))
        .isEqualTo(firstLineOfMessage(text));
  }

  @Test
  void mailsWrapIsUndoneOnTopOfATerminals() {
    assertThat(Cases.in("tools"))
        .filteredOn(
            file -> {
              String text = Cases.text(file);
              return !firstLineOfMessage(Damage.MAIL_WRAP.apply(Damage.TERMINAL_WRAP.apply(text)))
                  .equals(firstLineOfMessage(text));
            })
        .isEmpty();
  }

  @Provide
  Arbitrary<Path> clean() {
    return Arbitraries.of(Cases.in("tools"));
  }

  /** What was read, without the places in the text. */
  static List<String> firstLineOfMessage(String text) {
    var facts = new ArrayList<String>();
    for (Failure failure : Cases.failures(text)) {
      facts.add(failure.kind() + " " + failure.tool());
      facts.add("message " + failure.message());
      facts.add("at " + failure.location() + " in " + failure.pass());
      failure.symbols().forEach(symbol -> facts.add("symbol " + symbol.demangled()));
      failure.ir().forEach(line -> facts.add("IR " + line.text()));
      for (var stack : failure.stacks()) {
        facts.add("stack");
        for (Frame frame : stack.frames()) {
          facts.add(
              frame.label() + " " + frame.module() + " " + frame.offset() + " " + frame.location());
        }
      }
    }
    return facts;
  }

  @Test
  void textInJsonStringsIsReadAsItWasPrinted() {
    for (Path file : Cases.in("tools")) {
      String text = Cases.text(file);
      String records =
          text.lines()
              .map(line -> "{\"log\":" + quoted(line + "\n") + ",\"stream\":\"stderr\"}\n")
              .collect(Collectors.joining());
      String whole = "{\"job\":7,\"output\":" + quoted(text) + "}";
      assertThat(firstLineOfMessage(records))
          .as("%s by line", file)
          .isEqualTo(firstLineOfMessage(text));
      assertThat(firstLineOfMessage(whole))
          .as("%s whole", file)
          .isEqualTo(firstLineOfMessage(text));
    }
  }

  @Test
  void aStackThatWasEscapedTwiceKeepsItsBackslashes() {
    String text =
        "Exception Code: 0xC0000005\n"
            + " #0 0x00007ff700001000 (C:\\n"
            + "ew\\sail.exe+0x1000)\n"
            + " #1 0x00007ff700002000 (C:\\n"
            + "ew\\sail.exe+0x2000)\n";
    assertThat(firstLineOfMessage("{\"msg\":" + quoted(quoted(text)) + "}"))
        .isEqualTo(firstLineOfMessage(text));
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\t", "\\t")
            .replace("<", "\\u003c")
        + '"';
  }
}
