package dev.inquest.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.Case;
import dev.inquest.model.Finding;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Symbolication;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionSearchTest {
  private static final String LIBRARY =
      """
      namespace std { inline namespace __cxx11 { struct __attribute__((abi_tag("cxx11"))) text {}; } }
      int plain(int) { return 0; }
      int wider(long) { return 0; }
      extern "C" int in_c(int) { return 0; }
      int in_cpp(int) { return 0; }
      __attribute__((visibility("hidden"))) int hidden(int) { return 0; }
      __attribute__((used)) static int internal(int) { return 0; }
      std::text tagged(int) { return {}; }
      namespace inner { int scoped(int) { return 0; } }
      """;

  @TempDir Path home;

  private Workspace workspace() {
    return new Workspace(Folders.under(home.resolve("inquest")), Settings.DEFAULTS);
  }

  private Case search(String file, String... undefined) {
    var report = new StringBuilder();
    for (String name : undefined) {
      report
          .append("ld.lld: error: undefined symbol: ")
          .append(name)
          .append("\n>>> referenced by main.o\n");
    }
    var intake = new Intake(workspace());
    return intake.add(
        intake.paste(report.toString(), Progress.NONE), List.of(home.resolve(file)), Progress.NONE);
  }

  private static List<String> messages(Case subject) {
    return subject.analysis().findings().stream()
        .filter(finding -> finding.id().startsWith("symbol-"))
        .map(Finding::message)
        .toList();
  }

  private void compile(Object... command) throws IOException {
    Files.writeString(home.resolve("a_rather_long_name.cpp"), LIBRARY);
    RealTools.run(home, command);
  }

  @Test
  void saysHowEachSymbolIsNearlyDefined() throws IOException {
    compile(RealTools.need("g++"), "-shared", "-fPIC", "a_rather_long_name.cpp", "-o", "liba.so");
    Case searched =
        search(
            "liba.so",
            "plain(int)",
            "_Z5wideri",
            "in_c(int)",
            "in_cpp",
            "hidden(int)",
            "tagged(int)",
            "scoped(int)",
            "absent()");
    assertThat(messages(searched))
        .containsExactly(
            "plain(int) is defined in liba.so.",
            "wider(int) is undefined, but liba.so has another signature: wider(long).",
            "in_c(int) is wanted as C++, but liba.so defines in_c as C.",
            "in_cpp is wanted as C, but liba.so defines it as C++: in_cpp(int).",
            "liba.so has hidden(int) but does not export it.",
            "tagged(int) is undefined, but liba.so has it with another ABI:"
                + " tagged[abi:cxx11](int).",
            "scoped(int) is undefined, but liba.so has it in another scope: inner::scoped(int).",
            "Nothing in the one file searched defines absent().");
    assertThat(Symbolication.run(workspace(), searched, Progress.NONE)).isEqualTo(searched);
    assertThat(messages(Symbolication.withPaths(workspace(), searched, List.of(), Progress.NONE)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-linux-gnu, -O0, --format=gnu, plain(int), in_c",
    "x86_64-linux-gnu, -flto, --format=gnu, plain(int), in_c",
    "x86_64-linux-gnu, -O0, --thin, plain(int), in_c",
    "arm64-apple-macos11, -O0, --format=darwin, __Z5plaini, _in_c",
    "x86_64-pc-windows-msvc, -O0, --format=coff, int __cdecl plain(int), in_c",
    "i686-pc-windows-msvc, -O0, --format=coff, ?plain@@YAHH@Z, _in_c"
  })
  void looksInsideEachKindOfLibrary(String target, String flag, String format, String cpp, String c)
      throws IOException {
    compile(
        RealTools.need("clang++-19"), "--target=" + target, flag, "-c", "a_rather_long_name.cpp");
    Files.createDirectory(home.resolve("libs"));
    RealTools.run(
        home, RealTools.need("llvm-ar-19"), "rcs", format, "libs/liba.a", "a_rather_long_name.o");
    assertThat(messages(search("libs", cpp, c)))
        .hasSize(2)
        .allMatch(text -> text.matches(".* is defined in liba.a\\((../)?a_rather_long_name.o\\)."));
  }

  @Test
  void tellsStaticFromHiddenInAnObject() throws IOException {
    compile(RealTools.need("g++"), "-c", "a_rather_long_name.cpp", "-o", "a.o");
    assertThat(messages(search("a.o", "hidden(int)", "internal(int)")))
        .containsExactly(
            "hidden(int) is defined in a.o.", "a.o has internal(int), but with internal linkage.");
  }
}
