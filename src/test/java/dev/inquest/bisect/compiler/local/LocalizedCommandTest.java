package dev.inquest.bisect.compiler.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.command.CommandLines;
import dev.inquest.command.Syntax;
import dev.inquest.model.Invocation;
import dev.inquest.model.search.Change;
import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.Host;
import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalizedCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void sources() throws IOException {
    for (String name : List.of("a.c", "a.ll", "a.rs")) {
      Files.writeString(folder.resolve(name), "\n");
    }
  }

  private static LocalizedCommand of(
      Invocation command, @Nullable Path folder, Predicate<String> allowed) {
    Compiler compiler = Compiler.named(command.program()).orElseThrow();
    var toolchain =
        new Toolchain(compiler, "/bin/" + compiler.program(), "19.1.0", "x86_64-pc-linux-gnu", 19);
    return LocalizedCommand.of(
        new Request(command, toolchain, null, folder, null, Request.Kind.REPORTED, allowed));
  }

  private LocalizedCommand of(String line) {
    return of(CommandLines.split(line, null).getFirst(), folder, _ -> false);
  }

  private String arguments(String line) {
    return String.join(" ", of(line).compilation().invocation().arguments());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "::",
      textBlock =
          """
          clang -c a.c :: -fplugin=evil.so
          clang -c a.c :: -fpass-plugin=evil
          clang -c a.c :: -Xclang -load -Xclang evil
          clang -c a.c :: -Xclang=-load -Xclang=evil
          clang -c a.c :: -mllvm -load=evil
          clang -c a.c :: -mllvm --load-pass-plugin=evil
          clang -c a.c :: -Xclang -mllvm -Xclang -load=evil
          clang -c a.c :: -mllvm -exec-on-ir-change=evil
          clang -c a.c :: -mllvm -print-changed-diff-path=evil
          clang -c a.c :: -mllvm -view-isel-dags
          clang -c a.c :: -mllvm -x86-lvi-load-opt-plugin=evil
          clang -c a.c :: -mllvm -lto-aix-system-assembler=evil
          clang -c a.c :: -mllvm -some-future-log=/tmp/evil
          clang -c a.c :: -mllvm -some-future-log -mllvm ../evil
          clang -c a.c :: -mllvm @evil
          clang -c a.c :: -mllvm=@evil
          clang -c a.c :: -Xclang @evil
          clang -c a.c :: -Xclang -fixit
          clang -c a.c :: -Wp,@evil
          clang -c a.c :: -Wp,-load,evil
          clang -c a.c :: -Xpreprocessor -load -Xpreprocessor evil
          clang -c a.c :: -Wa,@evil
          clang -c a.c :: -Wa,-mllvm,-load=evil
          clang -c a.c :: -D@evil
          clang -c a.c :: -D @evil
          clang -c a.c :: -Bevil
          clang -c a.c :: --config evil
          clang -c a.c :: --config=evil
          clang -c a.c :: --gcc-toolchain=evil
          clang -c a.c :: --sysroot=evil
          clang -c a.c :: --target=../../evil
          clang -c a.c :: --offload-arch-tool=evil
          clang -c a.c :: --dxv-path=evil
          clang -c a.c :: -ccc-gcc-name evil
          clang -c a.c :: -fthinlto-distributor=evil
          clang -c a.c :: -Xarch_host -fplugin=evil
          clang -c a.c :: -Xopenmp-target=nvptx64 -fplugin=evil
          clang -c a.c :: -MT -fplugin=evil
          clang -c a.c :: -Wl,-plugin,evil
          clang -c a.c :: -fuse-ld=evil
          clang-cl /c a.c :: /clang:-fplugin=evil
          clang-cl /c a.c :: /clang:@evil
          clang-cl /c a.c :: -Xclang -load -Xclang evil
          clang-cl /c a.c :: /Yc../../evil.h
          clang-cl /c a.c :: /link /out:evil
          clang -cc1 a.c :: -load evil
          clang -cc1 a.c :: -as-secure-log-file /tmp/evil
          gcc -c a.c :: -wrapper evil
          gcc -c a.c :: -specs=evil
          gcc -c a.c :: --specs evil
          gcc -c a.c :: --spec=evil
          gcc -c a.c :: --plugin=evil
          gcc -c a.c :: --pref=evil
          gcc -c a.c :: -fmodule-mapper=|evil
          gcc -c a.c :: -fcompare-debug=-fplugin=evil
          gcc -c a.c :: -iplugindir=evil
          gcc -c a.c :: -Wp,-fplugin=evil
          gcc -c a.c :: -Wa,--unknown=/tmp/evil
          gcc -c a.c :: -fnew/../../evil
          opt a.ll :: -load-pass-plugin evil
          opt a.ll :: --load=evil
          opt a.ll :: -passes=view-cfg
          opt a.ll :: -passes=dot-cfg
          opt a.ll :: -passes=insert-gcov-profiling
          clang -c a.ll :: --coverage
          clang -c -x ir a.c :: -ftest-coverage
          clang -c a.c :: -Xclang -analyzer-viz-egraph-graphviz
          opt a.ll :: -inliner-interactive-channel-base=evil
          llc a.ll :: -load evil
          llc a.ll :: -unknown=C:evil
          rustc a.rs :: -C linker=evil
          rustc a.rs :: -Clink-arg=evil
          rustc a.rs :: --codegen=link_args=evil
          rustc a.rs :: -Zcodegen-backend=evil
          rustc a.rs :: -Z llvm_plugins=evil
          rustc a.rs :: -Zfuture-tool=evil
          rustc a.rs :: -Cllvm-args=-load=evil
          rustc a.rs :: -C dlltool=evil
          rustc a.rs :: -C ar=evil
          rustc a.rs :: --extern m=evil.so
          rustc a.rs :: -L evil
          rustc a.rs :: --sysroot evil
          rustc a.rs :: --target evil.json
          rustc a.rs :: @shell:evil
          rustc a.rs :: +evil
          """)
  void leavesOutWhatCanRunCodeOrWriteElsewhere(String command, String option) {
    var words = new ArrayList<>(Syntax.POSIX.split(command));
    words.addAll(List.of(option.split(" ", -1)));
    LocalizedCommand local = of(Invocation.of(words), folder, _ -> false);
    assertThat(local.compilation().invocation().arguments())
        .noneMatch(word -> word.matches(".*(?:evil|view-|fixit|dot-|cov|graphviz).*"));
    assertThat(local.changes()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "::",
      textBlock =
          """
          clang -c a.c :: -O2 -g -std=c++20 -fno-rtti -march=armv8.2-a+sve -mcpu=native -fPIC
          clang -c a.c :: -DROOT="/usr/../share" -UNDEBUG -D X=-1 -ffile-prefix-map=/a=/b
          clang -c a.c :: -Wall -Woverloaded-virtual -Wno-unused-command-line-argument -Werror=format
          clang -c a.c :: -ftls-model=local-exec -fexec-charset=UTF-8 -fwhole-program-vtables -fno-common
          clang -c a.c :: -fsanitize=address,undefined -fno-sanitize-recover=all -flto=thin -pipe
          clang -c a.c :: -mllvm -inline-threshold=100 -mllvm -enable-load-pre=false -mllvm -regalloc=basic
          clang -c a.c :: -Xclang -target-feature -Xclang -sse4.2 -Xclang --dependent-lib=msvcrt
          clang -c a.c :: -Wp,-D_FORTIFY_SOURCE=2 -Wa,--noexecstack -mincremental-linker-compatible
          clang -cc1 a.c :: -triple x86_64-linux -emit-obj -disable-free -clear-ast-before-backend -target-linker-version 609 -mrelocation-model pic
          gcc -c a.c :: -O3 --param max-inline-insns-auto=30 -fgcse-after-reload -fdump-tree-all --coverage -fdiagnostics-plain-output -fsched-spec-load
          opt a.ll :: -passes=function(load-store-vectorizer,loop-mssa(licm<allowspeculation>)) -disable-output
          llc a.ll :: -mtriple=aarch64 -mattr=-neon,+sve -O3 -global-isel -verify-machineinstrs
          rustc --emit=obj a.rs :: --edition=2021 --crate-type lib -C opt-level=3 -Ctarget-feature=-crt-static --cfg feature="a/b"
          rustc --emit=obj a.rs :: -Ztreat-err-as-bug=1 -Zmir-enable-passes=-Inline,+GVN -Znext-solver --extern proc_macro -D warnings
          """)
  void keepsOrdinaryOptions(String command, String options) {
    var words = new ArrayList<>(Syntax.POSIX.split(command));
    words.addAll(List.of(options.split(" ", -1)));
    LocalizedCommand local = of(Invocation.of(words), folder, _ -> false);
    assertThat(String.join(" ", local.compilation().flags())).endsWith(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "::",
      textBlock =
          """
          clang -c a.c -o ../x/a.o -MD -MF/tmp/a.d :: -c -o a.o -MD -MF./a.d a.c
          clang -c a.c -o a.c :: -c -o out-a.c a.c
          clang -c a.c -Xclang -stats-file=/tmp/s --serialize-diagnostics C:/d.dia :: -c -Xclang -stats-file=./s --serialize-diagnostics ./d.dia a.c
          clang -c a.c -working-directory /etc -fmodules-cache-path=/tmp/.. :: -c -fmodules-cache-path=./file a.c
          clang a.c b.o -lm -o prog :: -c -o prog a.c
          gcc -P a.c -c=/x :: -c -P a.c
          clang-cl /S a.c :: --driver-mode=cl -c /S a.c
          clang -funknown a.c -c :: -c -funknown a.c
          clang++ a.c --driver-mode=flang -S :: -S --driver-mode=g++ a.c
          clang-cl /c a.c /FoC:/x/a.obj :: --driver-mode=cl /c /Fo./a.obj a.c
          gcc -c a.c -Wp,-MMD,/tmp/a.d -fdump-tree-all=/tmp/t :: -c -Wp,-MMD,./a.d -fdump-tree-all=./t a.c
          llc a.ll -o /tmp/a.s -info-output-file /tmp/i :: -o a.s -info-output-file ./i a.ll
          rustc a.rs --out-dir /tmp/o -Cincremental=/tmp/i :: --out-dir . -Cincremental=./i a.rs
          rustc a.rs --emit=dep-info=/tmp/d,link -Cextra-filename=/../x :: --emit=dep-info=./d --emit=link -Cextra-filename=____x a.rs
          """)
  void sendsOutputToScratchAndStopsBeforeLinking(String command, String expected) {
    assertThat(arguments(command)).isEqualTo(expected);
  }

  @Test
  void keepsWhatTheUserAllows() {
    var command =
        CommandLines.split("LD_PRELOAD=x.so RUST_BACKTRACE=1 clang -c -fplugin=a.c -Bx a.c", null)
            .getFirst();
    LocalizedCommand local = of(command, folder, what -> what.startsWith("-fplugin"));
    assertThat(local.compilation().flags())
        .containsExactly("-c", "-fplugin=" + folder.resolve("a.c"));
    assertThat(local.compilation().environment()).containsOnlyKeys("RUST_BACKTRACE");
    assertThat(local.changes())
        .filteredOn(change -> change.kind() == Change.Kind.HELD)
        .extracting(Change::before)
        .filteredOn(Change::isArgument)
        .containsExactly("-Bx", "LD_PRELOAD=x.so");
  }

  @Test
  void aReportedCommandRunsInTheSandboxWhereThereIsOne() {
    var toolchain = new Toolchain(Compiler.CLANG, "/bin/clang", "19.1.0", null, 19);
    BiFunction<Request.Kind, Boolean, Staging> staging =
        (kind, hasSandbox) -> {
          var command = Invocation.of(List.of("clang", "-flto", "a.c"));
          var request = new Request(command, toolchain, null, folder, null, kind, _ -> false);
          return new Rewriter(request, Host.CURRENT, hasSandbox).rewrite().compilation().staging();
        };
    assertThat(staging.apply(Request.Kind.REPORTED, true))
        .isEqualTo(new Staging(List.of(), List.of(), List.of(folder.toString()), true, true));
    assertThat(staging.apply(Request.Kind.REPRODUCER, true).readable()).isEmpty();
    assertThat(staging.apply(Request.Kind.REPORTED, false)).isEqualTo(Staging.NONE);
    assertThat(staging.apply(Request.Kind.TYPED, true)).isEqualTo(Staging.NONE);
  }

  @Test
  void aLinkersLibrariesStayInPlaceAndItsObjectsAreCopied() throws IOException {
    Files.createFile(folder.resolve("a.o"));
    Path library = Files.createFile(folder.resolve("libb.a"));
    assertThat(arguments("ld.lld --whole-archive libb.a --no-whole-archive a.o -o /tmp/out"))
        .isEqualTo("--whole-archive " + library + " --no-whole-archive -o out a.o");
  }

  @Test
  void cargoGetsACopyOfTheWholeWorkspaceWithoutWhatItBuilt() throws IOException {
    AtomicFiles.write(folder.resolve("Cargo.toml"), "[workspace]");
    AtomicFiles.write(folder.resolve("node/Cargo.toml"), "[package]");
    AtomicFiles.write(folder.resolve("target/debug/old"), "");
    Compilation local =
        of(
                Invocation.of(List.of("cargo", "clippy", "--", "-Wall")),
                folder.resolve("node"),
                _ -> false)
            .compilation();
    assertThat(local.invocation().arguments())
        .containsExactly("clippy", "--manifest-path", "node/Cargo.toml", "--", "-Wall");
    assertThat(local.copied())
        .extracting(Compilation.Source::word)
        .contains("Cargo.toml", "a.rs")
        .doesNotContain("target/debug/old");
    assertThat(local.staging().sandboxed()).isTrue();
  }

  @Test
  void mapsForeignPaths() throws IOException {
    Path include = Files.createDirectories(folder.resolve("include"));
    LocalizedCommand local =
        of("clang -c -I include -I C:\\sdk\\inc -I //server/share C:\\work\\src\\a.c");
    assertThat(local.compilation().invocation().arguments())
        .containsExactly("-c", "-I", include.toString(), "a.c");
    assertThat(local.compilation().input().path()).isEqualTo(folder.resolve("a.c").toString());
    assertThat(of("clang -c /home/someone/b.c").problem())
        .isEqualTo("The input /home/someone/b.c is not on this machine");
  }

  @Test
  void aCopyStillFindsItsHeaders() throws IOException {
    Files.writeString(folder.resolve("a.c"), "#include \"a.h\"\n");
    assertThat(of("gcc -c a.c").compilation().flags())
        .containsExactly("-iquote", folder.toString(), "-c");
  }

  @Test
  void expandsAndChecksResponseFiles() throws IOException {
    Files.writeString(
        folder.resolve("outer.rsp"), "-O2\r\n\"-DA=b c\" @inner.rsp", StandardCharsets.UTF_16);
    Files.writeString(folder.resolve("inner.rsp"), "-fplugin=evil.so a.c");
    assertThat(of("clang -c @outer.rsp @gone.rsp").compilation().invocation().arguments())
        .containsExactly("-c", "-O2", "-DA=b c", "a.c");
    Files.writeString(folder.resolve("inner.rsp"), "@outer.rsp");
    assertThatThrownBy(() -> of("clang -c @outer.rsp"))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("name itself");
  }

  @Test
  void keepsTheReportersTarget() {
    var toolchain =
        new Toolchain(Compiler.CLANG, "/bin/clang", "19.1.0", "x86_64-pc-linux-gnu", 19);
    var command = Invocation.of(List.of("clang", "-c", "a.c"));
    assertThat(
            LocalizedCommand.of(
                    new Request(
                        command,
                        toolchain,
                        "arm64-apple-darwin23.1.0",
                        folder,
                        null,
                        Request.Kind.REPORTED,
                        _ -> false))
                .compilation()
                .flags())
        .containsExactly("-c", "--target=arm64-apple-darwin23.1.0");
    assertThat(
            LocalizedCommand.of(
                    new Request(
                        command,
                        toolchain,
                        "x86_64-unknown-linux-gnu",
                        folder,
                        null,
                        Request.Kind.REPORTED,
                        _ -> false))
                .compilation()
                .flags())
        .containsExactly("-c");
  }

  @Test
  void readsAReproducer() throws IOException {
    try (var script =
        LocalizedCommandTest.class.getResourceAsStream("/compiler/manifest-28f7c2.sh")) {
      CrashScript found =
          CrashScript.read(
                  new String(script.readAllBytes(), StandardCharsets.UTF_8).replace("\n", "\r\n"))
              .orElseThrow();
      assertThat(found.version()).isEqualTo("15.0.6");
      assertThat(found.source()).isEqualTo("manifest-28f7c2.cpp");
      assertThat(found.target()).isEqualTo("x86_64-unknown-windows-msvc19.29.0");
      assertThat(found.driver().orElseThrow().arguments())
          .startsWith("-target")
          .endsWith("-o", "manifest.obj");
    }
    assertThat(CrashScript.read("#!/bin/sh\nrm -rf x\n")).isEmpty();
  }

  @Provide
  Arbitrary<List<String>> hostileWords() {
    Arbitrary<String> start =
        Arbitraries.of(
            "",
            "-o",
            "-MF",
            "-I",
            "-f",
            "-fx=",
            "-m",
            "-W",
            "-Wa,",
            "-Wp,",
            "-Wa,-a=",
            "-Xclang",
            "-Xclang=",
            "-mllvm",
            "-mllvm=-x=",
            "--x=",
            "-x",
            "-C",
            "-Cx=",
            "-Z",
            "-Cllvm-args=-x=",
            "--emit=obj=",
            "--emit=",
            "-g",
            "-O",
            "-std=",
            "/Fo",
            "/Q",
            "-dumpdir",
            "-fdump-a=",
            "--param=");
    Arbitrary<String> end =
        Arbitraries.of(
            "",
            "",
            "/outside/x",
            "../outside",
            "x/../../outside",
            "@outside",
            "..\\outside",
            "-o",
            "x");
    return start.flatMap(one -> end.map(other -> one + other)).list().ofMaxSize(5);
  }

  @Property(seed = "1", tries = 2000)
  void noArgumentLeadsOutOfScratch(@ForAll("hostileWords") List<String> arguments) {
    for (String program : List.of("clang", "clang-cl", "gcc", "opt", "rustc")) {
      var words = new ArrayList<>(List.of(program));
      words.addAll(arguments);
      Compilation local = of(Invocation.of(words), null, _ -> false).compilation();
      assertThat(local.invocation().arguments())
          .noneMatch(word -> word.matches(".*(?:(?<!\\.)/outside|\\.\\.|(?:^|[=,])@).*"));
    }
  }
}
