package dev.inquest.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.command.CommandDiff.Change;
import dev.inquest.command.Option.Role;
import dev.inquest.model.Invocation;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private static Invocation command(String line) {
    return CommandLines.split(line, null).getFirst();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "clang -target arm64|--target|arm64|TARGET|NONE",
        "clang -O2|-O|2|OPTIMISATION|NONE",
        "gcc --include=a.h|-include|a.h|INPUTS|READS_PATH",
        "gcc --imacros=a.h|-imacros|a.h|INPUTS|READS_PATH",
        "gcc --language=c|-x|c|LANGUAGE|NONE",
        "gcc --define-macro=A=1|-DA|1|MACROS|NONE",
        "clang -Wall|-Wall||DIAGNOSTICS|NONE",
        "clang -Wlogical-op|-Wlogical-op||DIAGNOSTICS|NONE",
        "clang -D A=1|-DA|1|MACROS|NONE",
        "clang -mllvm -hot-cold-split=true|-mllvm -hot-cold-split|true|BACK_END|NONE",
        "clang -Xclang -load -Xclang p.so|-Xclang -load|p.so|PLUGINS|LOADS_CODE",
        "clang -Xclang -mllvm -Xclang -load=p.so|-Xclang -mllvm -load|p.so|BACK_END|LOADS_CODE",
        "clang -fpass-plugin=p.so|-fpass-plugin|p.so|PLUGINS|LOADS_CODE",
        "clang -Wp,-MD,a.d|-Wp -MD|a.d|OUTPUTS|OUTPUT",
        "clang -MF a.d|-MF|a.d|OUTPUTS|OUTPUT",
        "clang -fnovel-report-file=r|-fnovel-report-file|r|CODE_GENERATION|OUTPUT",
        "clang @args|@|args|INPUTS|RESPONSE_FILE",
        "gcc -Wl,@args|-Wl @|args|LINKING|LOADS_CODE",
        "gcc -wrapper gdb,--args|-wrapper|gdb,--args|PLUGINS|LOADS_CODE",
        "cl /Foa.obj|-Fo|a.obj|OUTPUTS|OUTPUT",
        "clang-cl /Users/me/a.c|''|/Users/me/a.c|INPUTS|INPUT",
        "opt --passes gvn|-passes|gvn|OPTIMISATION|NONE",
        "llc -mtriple=arm64|-mtriple|arm64|TARGET|NONE",
        "rustc -C opt-level=3|-C opt-level|3|OPTIMISATION|NONE",
        "rustc -Clinker=cc|-C linker|cc|PLUGINS|LOADS_CODE",
        "rustc --emit=obj=a.o|--emit obj|a.o|OUTPUTS|OUTPUT",
        "swiftc -Xcc -I -Xcc inc|-Xcc -I|inc|PATHS|READS_PATH",
        "ld.lld --output=a|-o|a|OUTPUTS|OUTPUT",
        "link /OUT:a.exe|-out|a.exe|OUTPUTS|OUTPUT",
        "cmake -DCMAKE_BUILD_TYPE:STRING=Debug|-DCMAKE_BUILD_TYPE|Debug|OPTIMISATION|NONE",
        "./configure --set rust.debug=true|--set rust.debug|true|FEATURES|NONE"
      })
  void explainsAnOption(String line, String name, String value, Purpose purpose, Role role) {
    assertThat(Options.parse(command(line)))
        .extracting(Option::name, Option::value, Option::purpose, Option::role)
        .containsExactly(tuple(name, value, purpose, role));
  }

  @Test
  void makesAnOptionOfEachItemOfAList() {
    assertThat(Options.parse(command("cc -Wl,-rpath,/lib,-Map=m,--as-needed")))
        .map(Option::text)
        .containsExactly("-Wl,-rpath,/lib", "-Wl,-Map=m", "-Wl,--as-needed");
  }

  @Test
  void comparesWhateverTheOrderAndSpelling() {
    CommandDiff diff =
        CommandDiff.of(
            command("clang -O2 -I a -fno-rtti --target=x -g a.c"),
            command("clang -target x -Ia -O3 -frtti -c a.c"));
    assertThat(diff.differences())
        .extracting(CommandDiff.Row::change, CommandDiff.Row::purpose)
        .containsExactly(
            tuple(Change.CHANGED, Purpose.OPTIMISATION),
            tuple(Change.CHANGED, Purpose.LANGUAGE),
            tuple(Change.ONLY_RIGHT, Purpose.ACTION),
            tuple(Change.ONLY_LEFT, Purpose.DEBUG_INFO));
  }

  @Test
  void orderCountsWhereTheLastOptionWins() {
    assertThat(
            CommandDiff.of(command("cc -O0 -O2 -frtti"), command("cc -frtti -O2 -O0"))
                .differences())
        .map(CommandDiff.Row::change)
        .containsExactly(Change.CHANGED, Change.CHANGED);
  }

  @Test
  void putsAMistypedVariableBesideTheRightOne() {
    CommandDiff diff =
        CommandDiff.of(
            command("cmake -DA:BOOL=TRUE -DLINK=ON"), command("cmake -DA=on -DDLINK=ON"));
    assertThat(diff.rows())
        .map(CommandDiff.Row::change)
        .containsExactly(Change.SAME, Change.CHANGED);
  }

  @Test
  void findsOptionsThatUndoEachOther() {
    assertThat(Conflict.in(command("cc -O2 -frtti -Ia -Ib -Wx -Wno-x -DA -DA -fno-rtti -O0 -O0")))
        .map(conflict -> conflict.overridden().text() + " " + conflict.winner().text())
        .containsExactly("-frtti -fno-rtti", "-O2 -O0");
  }

  @Provide
  Arbitrary<List<String>> arguments() {
    return Arbitraries.of(
            "-o",
            "-Xclang",
            "-mllvm",
            "-load",
            "-C",
            "-Z",
            "-D",
            "a.c",
            "x=y",
            "-",
            "--",
            "",
            "@",
            "/Fo",
            "-Xcc",
            "--set",
            "-I",
            "-Xlinker",
            "=")
        .list()
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> programs() {
    return Arbitraries.of(
        "clang", "cl", "opt", "rustc", "swiftc", "ld", "link", "cmake", "configure", "make");
  }

  @Property(seed = "1", tries = 1000)
  void everyWordIsInOneOptionAndValuesCanBeReplaced(
      @ForAll("programs") String program, @ForAll("arguments") List<String> arguments) {
    List<Option> options = Options.parse(new Invocation(program, arguments, Map.of(), null));
    assertThat(options.stream().flatMap(option -> option.words().stream()))
        .containsExactlyElementsOf(arguments);
    assertThat(options)
        .filteredOn(option -> option.value() != null)
        .allSatisfy(option -> assertThat(option.withValue(option.value())).isEqualTo(option));
  }
}
