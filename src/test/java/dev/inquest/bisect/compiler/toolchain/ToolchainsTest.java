package dev.inquest.bisect.compiler.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import dev.inquest.platform.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "::",
      textBlock =
          """
          CLANG :: Debian clang version 15.0.6 :: clang 15.0.6 :: 15
          CLANG :: clang version 21.0.0git (https://example.org abc) :: clang 21.0.0git :: 21
          CLANG :: Ubuntu clang version 14.0.0-1ubuntu1.1 :: clang 14.0.0 :: 14
          GCC :: Apple clang version 16.0.0 (clang-1600.0.26.6) :: clang 16.0.0 :: 16
          GCC :: gcc version 15.0.1 20250101 (experimental) (GCC) :: gcc 15.0.1 :: 0
          OPT :: LLVM (http://llvm.org/):|  LLVM version 18.1.8 :: opt 18.1.8 :: 18
          RUSTC :: rustc 1.97.0-nightly (e50aa6fba 2026-05-19)|LLVM version: 22.1.4 :: rustc 1.97.0-nightly-2026-05-19 :: 22
          """)
  void readsVersions(Compiler expected, String answer, String name, int llvm) {
    Toolchain toolchain =
        Toolchain.fromAnswer("x", expected, answer.replace('|', '\n')).orElseThrow();
    assertThat(toolchain.name()).isEqualTo(name);
    assertThat(toolchain.llvm()).isEqualTo(llvm);
  }

  @Test
  void findsAnAddedInstallationOnceAndItsTools() throws IOException {
    Path clang = RealTools.need("clang-19");
    RealTools.need("opt-19");
    Path bin = Files.createDirectories(folder.resolve("builds/mine/bin"));
    Files.createSymbolicLink(bin.resolve("clang"), clang);
    Files.createSymbolicLink(bin.resolve("clang-19"), clang);
    Files.writeString(bin.resolve("clang-20"), "not a program");
    var toolchains =
        new Toolchains(List.of(folder.resolve("builds").toString()), List.of(), folder);
    assertThat(toolchains.of(Compiler.CLANG))
        .extracting(Toolchain::program)
        .containsExactly(bin.resolve("clang-19").toString());
    Toolchain found =
        toolchains
            .closestTo(
                Invocation.of(List.of("C:\\evil\\clang.exe")),
                new Tool("clang", "17.0.1", null, null))
            .orElseThrow();
    assertThat(toolchains.sameLlvm(found, Compiler.OPT).orElseThrow().llvm()).isEqualTo(19);
  }

  @Test
  void looksWhereWindowsInstallsButNeverInARelativeFolder() throws IOException {
    Path llvm = Files.createDirectories(folder.resolve("LLVM/bin"));
    Path rust = Files.createDirectories(folder.resolve(".rustup/toolchains/stable/bin"));
    assertThat(
            InstallFolders.usual(
                Host.WINDOWS, Map.of("PATH", ".", "ProgramFiles", folder.toString()), folder))
        .containsExactly(llvm, rust);
  }
}
