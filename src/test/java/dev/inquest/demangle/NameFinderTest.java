package dev.inquest.demangle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.demangle.mangling.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameFinderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          call void @_Z1fi(i32 1) | call void @f(int)(i32 1)
          call void @"?f@@YAXXZ.cold.1"() | call void @"void __cdecl f(void) (.cold.1)"()
          @"\\01?x@@3HA" = global | @"int x" = global
          callq 0x10 <_Z1fi@plt> | callq 0x10 <f(int)@plt>
          <?x@@3HA>, ?x@@3HA@IMGREL | <int x>, int x@IMGREL
          reference to `_Z1fi@@V_1' | reference to `f(int)@@V_1'
          ‘_Z1fi’ and ‘_Z7größev’. | ‘f(int)’ and ‘größe()’.
          It died in _Z1fi. | It died in f(int).
          Is it ?x@@3HA? Or ?x@@3HA. | Is it int x? Or int x.
          a.out(_Z1fi+0x1c) [0x4005] | a.out(f(int)+0x1c) [0x4005]
          .section .text._RNvC1a1f,"ax" | .section .text.a::f,"ax"
          my_Z1fi, _ZERO, $source, what?? | my_Z1fi, _ZERO, $source, what??
          ?cut@?1??f@@YAXXZ@4 | ?cut@?1??f@@YAXXZ@4
          """)
  void replacesNamesInPlace(String text, String expected) {
    assertThat(NameFinder.replace(text, Name::full)).isEqualTo(expected);
  }

  @Test
  void findsANameAfterAnEscape() {
    assertThat(NameFinder.replace("\033[01;31m\033[K_Z1fv\033[m\\n_Z1gv", Name::full))
        .isEqualTo("\033[01;31m\033[Kf()\033[m\\ng()");
  }

  @Test
  void countsCharactersAndNotBytes() {
    String text = "é😀 __Z7größev → _Z1gv.cold";

    assertThat(NameFinder.find(text))
        .map(match -> text.substring(match.start(), match.end()))
        .containsExactly("__Z7größev", "_Z1gv.cold");
  }

  @Test
  void handsAllSwiftNamesOverInOneRun(@TempDir Path folder) throws IOException {
    Path runs = folder.resolve("runs");
    String script = "echo run >>\"$0\"; sed 's/^.s4main3fooyyF$/main.foo() -> ()/'";
    var swift =
        new SwiftNames(List.of(RealTools.need("sh").toString(), "-c", script, runs.toString()));

    assertThat(find("at _$s4main3fooyyF + 4, $s9damaged, $s4main3fooyyF.cold.1", swift))
        .map(match -> match.name().shortForm())
        .containsExactly("main.foo()", "main.foo() (.cold.1)");
    assertThat(Files.readAllLines(runs)).hasSize(1);
  }

  @Test
  void leavesSwiftNamesWithoutAWorkingTool(@TempDir Path folder) {
    assertThat(find("$s4main3fooyyF", new SwiftNames(List.of()))).isEmpty();
    assertThat(find("$s4main3fooyyF", new SwiftNames(List.of(folder.resolve("gone").toString()))))
        .isEmpty();
  }

  private static List<NameFinder.Match> find(String text, SwiftNames swift) {
    return NameFinder.find(text.getBytes(UTF_8), new NameScanner(new Output(), false, swift));
  }
}
