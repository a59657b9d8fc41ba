package dev.inquest.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Damaged text gives the same failures as the tools' own output. */
class DamageTest {
  @ParameterizedTest
  @EnumSource
  void eachKindIsUndoneInEveryCase(Damage damage) {
    for (Path file : Cases.in("tools")) {
      String text = Cases.text(file);
      assertThat(gist(damage.apply(text))).as("%s", file).isEqualTo(gist(text));
    }
  }

  @Property(seed = "1", tries = 1500)
  void twoKindsAreUndoneTogether(
      @ForAll Damage first, @ForAll Damage second, @ForAll("clean") Path file) {
    Assume.that(first.compareTo(second) < 0);
    // Breaking the pieces of a cut line again loses which breaks held a space.
    Assume.that(first != Damage.TERMINAL_WRAP || second != Damage.MAIL_WRAP);
    String text = Cases.text(file);
    assertThat(gist(second.apply(first.apply(text)))).isEqualTo(gist(text));
  }

  @Provide
  Arbitrary<Path> clean() {
    return Arbitraries.of(Cases.in("tools"));
  }

  /** What was read, without the places in the text. */
  static List<String> gist(String text) {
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
}
