package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.command.Syntax;
import dev.inquest.history.ScratchRepository;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.model.Tool;
import dev.inquest.model.commits.Preset;
import dev.inquest.model.commits.Range;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PresetChoiceTest {
  @TempDir Path temp;
  private ScratchRepository repository;

  @BeforeEach
  void makeRepository() {
    repository = new ScratchRepository(temp.resolve("project"));
  }

  private PresetChoice choose(Preset preset, @Nullable Failure failure, String test) {
    String good = repository.filler(1).last();
    var range =
        new Range(
            repository.folder.toString(),
            good,
            repository.filler(1).last(),
            false,
            Range.Steps.ALL_COMMITS,
            List.of());
    return PresetChoice.of(preset, range, failure, Syntax.POSIX.split(test));
  }

  private static Failure crash(String tool, String... command) {
    return Failure.builder(Failure.Kind.COMPILER_CRASH)
        .tool(Tool.named(tool))
        .command(command.length == 0 ? null : Invocation.of(List.of(command)))
        .build();
  }

  @Test
  void keepsOnlyTheSafePartOfAReportedCommand() {
    Failure failure =
        crash(
            "clang",
            "/opt/x/clang++-19",
            "-O2",
            "-fplugin=evil.so",
            "-c",
            "a.c",
            "-o",
            "/etc/passwd");
    assertThat(String.join(" ", choose(Preset.LLVM, failure, "").test()))
        .startsWith("build/bin/clang++ ")
        .contains("-O2", "a.c")
        .doesNotContain("evil", "/etc");
    for (Preset preset : Preset.values()) {
      assertThat(choose(preset, crash("clang; rm y"), "").toString()).doesNotContain("rm y");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          build/bin/clang++ -march=armv8-a --target=riscv64 a.c | clang | RISCV | clang
          build/bin/clang-tidy a.c | clang;clang-tools-extra | host | clang-tidy
          build/bin/clangd | clang;clang-tools-extra | host | clangd clang-resource-headers
          build/bin/flang-new a.f90 | clang;mlir;flang | host | flang-new
          build/bin/mlir-opt a.mlir | mlir | host | mlir-opt
          build/bin/wasm-ld a.o | lld | host | lld
          build/bin/llc -mtriple=arm64-apple-macos a.ll | | AArch64 | llc
          build/bin/llc -march=thumb a.ll | | ARM | llc
          build/bin/opt -polly a.ll | polly | host | opt
          build/bin/llvm-tblgen a.td | | | llvm-tblgen
          ./reproduce.sh | clang | host | clang
          """)
  void buildsOnlyTheToolOfLlvmThatTheTestRuns(
      String test, @Nullable String projects, @Nullable String target, String tools) {
    repository.write("flang/tools/flang-driver/CMakeLists.txt", "add_flang_tool(flang-new\n");
    String build = choose(Preset.LLVM, null, test).build();
    assertThat(setting(build, "ENABLE_PROJECTS")).isEqualTo(Objects.toString(projects, ""));
    assertThat(setting(build, "TARGETS_TO_BUILD") + setting(build, "EXPERIMENTAL_TARGETS_TO_BUILD"))
        .isEqualTo(Objects.toString(target, ""));
    assertThat(build.replace(" llvm-symbolizer", "")).endsWith("ninja -C build " + tools);
  }

  private static String setting(String build, String name) {
    Matcher value = Pattern.compile("-DLLVM_" + name + "=\"?([^\" ]*)").matcher(build);
    return value.find() ? value.group(1) : "";
  }

  @Test
  void takesTheTargetFromTheInputAndAssertionsFromTheReport() throws IOException {
    Path input = Files.writeString(temp.resolve("a.ll"), "target triple = \"amdgcn-amd-amdhsa\"\n");
    String test = Syntax.POSIX.join(List.of("build/bin/opt", input.toString()));
    assertThat(choose(Preset.LLVM, crash("opt"), test).build())
        .contains("\"AMDGPU\"", "ASSERTIONS=OFF");
    String assertion = "opt: /src/llvm/lib/IR/Value.cpp:9: void f(): Assertion `x' failed.\n";
    Failure asserted =
        Triage.read(Document.of("log", assertion), Progress.NONE).failures().getFirst();
    assertThat(choose(Preset.LLVM, asserted, test).build()).contains("ASSERTIONS=ON");
  }

  @Test
  void runsLldByItsFlavour() {
    assertThat(choose(Preset.LLVM, crash("lld", "/usr/bin/lld-link-19"), "").test())
        .startsWith("build/bin/lld-link");
    assertThat(choose(Preset.LLVM, crash("lld"), "").test()).doesNotContain("build/bin/lld");
  }

  @Test
  void buildsRustcAsItsAgeAndTheUsersConfigurationAsk() throws IOException {
    repository.write("library/std/Cargo.toml", "").write("src/version", "1.60.0\n");
    PresetChoice old = choose(Preset.RUSTC, crash("rustdoc"), "");
    assertThat(old.build()).contains("download-ci-llvm = false", " library/std src/tools/rustdoc");
    assertThat(old.test().getFirst()).endsWith("/stage1/bin/rustdoc").doesNotContain("/host/");

    repository.write("src/version", "1.90.0\n");
    Files.writeString(repository.folder.resolve("bootstrap.toml"), "");
    PresetChoice recent = choose(Preset.RUSTC, crash("rustc"), "");
    assertThat(recent.build()).contains("--config ", "bootstrap.toml").doesNotContain("echo");
    assertThat(recent.test()).containsExactly("build/host/stage1/bin/rustc");
  }
}
