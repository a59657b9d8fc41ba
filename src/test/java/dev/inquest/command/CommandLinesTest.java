package dev.inquest.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Invocation;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLinesTest {
  private static List<String> words(String line) {
    return CommandLines.split(line, null).getFirst().words();
  }

  @Test
  void followsPosixQuoting() {
    assertThat(words("cc -DA='a b' \"-DB=\\\"c\\\"\" d\\ e.c '' # why"))
        .containsExactly("cc", "-DA=a b", "-DB=\"c\"", "d e.c", "");
  }

  @Test
  void followsWindowsQuoting() {
    assertThat(words("cl /I\"C:\\a b\\\\\" /DX=\\\"y\\\" src\\it's.c"))
        .containsExactly("cl", "/IC:\\a b\\", "/DX=\"y\"", "src\\it's.c");
  }

  @Test
  void takesChainsApartAndDropsRedirections() {
    List<Invocation> found =
        CommandLines.split(
            "( cd b && CC=clang ccache cmake .. > log 2>&1; ninja | tee out )", null);
    assertThat(found)
        .map(Invocation::words)
        .containsExactly(
            List.of("cd", "b"), List.of("cmake", ".."), List.of("ninja"), List.of("tee", "out"));
    assertThat(found.get(1).environment()).isEqualTo(Map.of("CC", "clang"));
  }

  @Test
  void keepsListsAndSubstitutionsWhole() {
    assertThat(words("cmake -DP=clang;lld -j$(nproc --all) `cat flags`"))
        .containsExactly("cmake", "-DP=clang;lld", "-j$(nproc --all)", "`cat flags`");
  }

  @Test
  void readsWhatLlvmPrints() {
    assertThat(
            CommandLines.printed(
                "\"C:\\\\My Tools\\\\clang.exe\" -DQ='x' -DF(a)=a&&b <source>", null))
        .map(Invocation::words)
        .contains(List.of("C:\\My Tools\\clang.exe", "-DQ='x'", "-DF(a)=a&&b", "<source>"));
  }

  @Test
  void rejoinsValuesThatLostTheirQuotes() {
    assertThat(words("cmake -DCMAKE_C_FLAGS:STRING=-O3 -pipe -DNDEBUG -DX=1 -G Unix Makefiles .."))
        .containsExactly(
            "cmake",
            "-DCMAKE_C_FLAGS:STRING=-O3 -pipe -DNDEBUG",
            "-DX=1",
            "-G",
            "Unix Makefiles",
            "..");
    assertThat(
            words(
                "C:\\Program Files (x86)\\Microsoft Visual Studio\\bin\\cl.exe /IC:\\inc src\\a.c"))
        .containsExactly(
            "C:\\Program Files (x86)\\Microsoft Visual Studio\\bin\\cl.exe",
            "/IC:\\inc",
            "src\\a.c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '¬',
      value = {
        "$ ./shop|shop",
        "dev@box:~/src$ g++-12 a.cpp|g++-12",
        "[621] % clang -O2 small.c|clang",
        "PS C:\\src> cl /c a.c|cl",
        "C:\\src>cargo build --release|cargo",
        "[3/9] : && /usr/bin/c++ -O2 a.o -o a && :|c++",
        "     Running `rustc --crate-name a src/lib.rs`|rustc",
        "  = note: LC_ALL=\"C\" \"cc\" \"-m64\" \"a.o\"|cc",
        "Configured with: ../configure --enable-languages=c|configure",
        "; RUN: opt -passes=gvn -S < %s|opt",
        "python3 x.py build --stage 1|x.py",
        "aarch64-linux-gnu-gcc-13 -c a.c|aarch64-linux-gnu-gcc-13",
        "clang -x c - -o a|clang",
        "llc a.ll|llc"
      })
  void recognisesCommands(String line, String program) {
    assertThat(CommandLines.recognise(line, null))
        .map(Invocation::programName)
        .containsExactly(program);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang 10.0.0_rc1 standalone fails to build with polly",
        "clang -O2 crashes on this file",
        "gcc - the GNU compiler",
        "clang version 15.0.6",
        "rustc --version --verbose:",
        "clang: error: unknown argument: '-foo'",
        "make sure that you pass -O2 to it",
        "$ tar xf a.tar --strip-components=1",
        "ninja: build stopped: subcommand failed."
      })
  void leavesProseAlone(String line) {
    assertThat(CommandLines.recognise(line, null)).isEmpty();
  }

  @Property(seed = "1", tries = 500)
  void splittingUndoesJoining(
      @ForAll Syntax syntax,
      @ForAll @Size(max = 5)
          List<@Chars({'a', ' ', '\\', '"', '\'', '$', '&', '\t'}) @StringLength(max = 6) String>
              words) {
    assertThat(syntax.split(syntax.join(words))).isEqualTo(words);
  }

  @Property(seed = "1", tries = 500)
  void anyLineGivesCommandsWithAProgram(
      @ForAll
          @Chars({'c', ' ', '\\', '"', '\'', '$', '(', ')', '`', '>', ';', '=', '-', ':', 'C'})
          @StringLength(max = 30)
          String rest) {
    for (Invocation command : CommandLines.recognise("$ cc " + rest, null)) {
      assertThat(command.program()).isNotEmpty();
    }
  }
}
