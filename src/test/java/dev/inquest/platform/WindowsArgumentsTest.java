package dev.inquest.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.command.Syntax;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsArgumentsTest {
  @Property(seed = "1", tries = 300)
  void theRuntimeGetsTheWordBack(
      @ForAll @Chars({'a', ' ', '"', '\\'}) @StringLength(max = 8) String word) {
    assertThat(Syntax.WINDOWS.split("x " + WindowsArguments.quote(word) + " y"))
        .containsExactly("x", word, "y");
  }

  @Test
  void keepsQuotesInAWordAndInAShellLine() {
    assertThat(WindowsArguments.forJava(List.of("rustc", "feature=\"std\"", "a b")))
        .containsExactly("rustc", "\"feature=\\\"std\\\"\"", "a b");
    assertThat(
            WindowsArguments.forJava(Processes.shell(Host.WINDOWS, "\"C:\\a b\\make\" \"all\""))
                .getLast())
        .isEqualTo("\"\"C:\\a b\\make\" \"all\"\"");
  }

  @ParameterizedTest
  @CsvSource({
    "E06D7363,true",
    "C0000420,true",
    "C0000096,true",
    "C000013A,false",
    "C0000135,false",
    "C0000017,false",
    "FFFFFFFF,false",
    "80070002,false",
    "1,false"
  })
  void anyUnhandledExceptionIsACrash(String status, boolean crash) {
    assertThat(
            new Exit(Integer.parseUnsignedInt(status, 16), false, "", false, 0).crash(Host.WINDOWS)
                != null)
        .isEqualTo(crash);
  }
}
