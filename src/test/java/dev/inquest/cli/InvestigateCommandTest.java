package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The searches on real compilers. */
class InvestigateCommandTest extends CompilerTestBase {
  private static final String SPLIT =
      "-target x86_64-unknown-windows-msvc -O2 -mllvm -hot-cold-split=true";

  @Test
  void findsThePassThatBreaksTheIrAlthoughTheBackEndCrashes() throws IOException {
    Path clang = RealTools.need("clang-15", "clang-16", "clang-18", "clang-17");
    Path good = RealTools.need("opt-19");
    RealTools.need("clang-19");
    CliRun run =
        run(
            "investigate --format json --",
            clang,
            SPLIT + " -g -gcodeview -Wall -w -DX=1 -c",
            fixture("cold-split.cpp"));
    assertThat(run.status()).as(run.err()).isZero();
    JsonNode searches = run.json().get("searches");
    assertThat(searches.get(0).get("summary").asString()).contains("Fixed ", "clang");
    assertThat(String.join(" ", strings(searches.get(1).get("needed")))).isEqualTo(SPLIT);
    assertThat(searches.get(2).get("culprit").asString())
        .isEqualTo("HotColdSplittingPass on [module]");
    assertThat(searches.get(2).get("summary").asString())
        .contains("In the optimiser", "leaves broken IR", "first appears with the same pass");
    Path reduced = Path.of(searches.get(3).get("reduced").asString());
    assertThat(Files.readAllLines(reduced)).hasSizeLessThanOrEqualTo(40);
    String bad = clang.toString().replace("clang-", "opt-");
    assertThat(
            Processes.command(bad, "-passes=hotcoldsplit", "-disable-output", reduced.toString())
                .run(Progress.NONE)
                .output())
        .contains("Function has token parameter", "Broken module found");
    RealTools.run(folder, good, "-passes=hotcoldsplit", "-disable-output", reduced);
    assertThat(reduced.getParent().resolveSibling("scratch")).isEmptyDirectory();
  }

  @Test
  void blamesTheFrontEndAndResumesWithoutAProbe() throws IOException {
    CliRun first =
        run(
            "bisect passes --format json --",
            RealTools.need("clang-19"),
            "-O1 -c",
            fixture("bool-vector.c"));
    assertThat(first.json().get("culprit").asString()).isEqualTo("the front end");
    CliRun again = run("bisect resume --format json", first.json().get("run").asString());
    assertThat(again.json()).isEqualTo(first.json());
    assertThat(again.err()).doesNotContain("  bad ");
  }

  @Test
  void findsThePassThatCrashesAndALineThatRunsItAlone() throws IOException {
    CliRun run =
        run(
            "bisect passes --",
            RealTools.need("opt-19"),
            "-passes=instcombine,gvn,trigger-crash-function,dce -S",
            fixture("two-functions.ll"));
    assertThat(run.out().replaceAll("\\s+", " "))
        .contains(
            "TriggerCrashFunctionPass on a (pass 3)",
            "-passes=trigger-crash-function -disable-output before.ll");
  }

  @Test
  void comparesWithACommandThatWorks() throws IOException {
    Path opt = RealTools.need("opt-19");
    Path input = fixture("two-functions.ll");
    CliRun run =
        CliRun.of(
            home,
            "bisect",
            "flags",
            "--format",
            "json",
            "--works",
            opt + " -passes=dce -inline-threshold=1 " + input,
            "--",
            opt,
            "-passes=trigger-crash-module",
            "-verify-each",
            input);
    assertThat(strings(run.json().get("needed"))).containsExactly("-passes=trigger-crash-module");
  }

  @Test
  void theOptionThatFindsACopysHeadersIsNotANeededFlag() throws IOException {
    Path clang = RealTools.need("clang-19", "clang");
    Files.writeString(folder.resolve("a.h"), "#ifdef BOOM\n#pragma clang __debug crash\n#endif\n");
    Path source = Files.writeString(folder.resolve("a.c"), "#include \"a.h\"\n");
    for (String more : List.of("-Wall", "-I" + folder, "-iquote " + folder)) {
      JsonNode result =
          run("bisect flags --format json --", clang, more + " -DBOOM -c", source).json();
      assertThat(strings(result.get("needed"))).containsExactly("-DBOOM");
      assertThat(result.get("summary").asString()).isEqualTo("1 of 2 flags matters: -DBOOM.");
      assertThat(strings(result.get("command").get("arguments")))
          .containsExactly("-iquote", folder.toString(), "-c", "-DBOOM", "a.c");
    }
  }

  @Test
  void thatOptionLeavesTheCommandWhenTheCrashComesWithoutIt() throws IOException {
    Path source =
        Files.writeString(folder.resolve("a.c"), "#pragma clang __debug crash\n#include \"a.h\"\n");
    JsonNode result =
        run("bisect flags --format json --", RealTools.need("clang-19", "clang"), "-g -c", source)
            .json();
    assertThat(strings(result.get("command").get("arguments"))).containsExactly("-c", "a.c");
  }

  @Test
  void aCommandThatPassesIsNotSearched() throws IOException {
    CliRun run =
        run(
            "bisect flags --format json --",
            RealTools.need("clang-19"),
            "-fsplit-cold-code -c",
            Files.writeString(folder.resolve("a.c"), "int a;"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().get("outcome").asString()).isEqualTo("not-reproduced");
    assertThat(run.json().get("summary").asString())
        .contains("Left out -fsplit-cold-code", "-mllvm -hot-cold-split=true", "verifier");
  }

  @Test
  void aCommandThatFailsOnlySometimesIsNotSearched() throws IOException {
    Path flag = folder.resolve("crashed");
    Path llc =
        wrapper("case $* in --version) ;; *) mkdir " + flag + " 2>/dev/null || exit 0 ;; esac");
    CliRun run = run("bisect input --format json --", llc, fixture("lround-half.ll"));
    assertThat(run.json().get("outcome").asString()).isEqualTo("not-reproduced");
    assertThat(run.json().get("summary").asString()).contains("only sometimes");
  }

  @Test
  void aHangIsARowOfItsOwn() throws IOException {
    Path hanging =
        wrapper("case $* in --version) echo LLVM version 99.0.0; exit ;; *) sleep 600 ;; esac");
    CliRun run =
        run(
            "bisect toolchains --format json --timeout 8 --toolchain",
            hanging,
            "--",
            RealTools.need("llc-19"),
            fixture("lround-half.ll"));
    assertThat(run.json().get("probes").values())
        .extracting(
            probe ->
                probe.get("point").asString().replaceFirst("\\..*", " ")
                    + probe.get("reason").asString().replaceFirst(":.*", ""))
        .contains("llc 19 fails", "llc 99 timed out");
  }

  @Test
  void aReportsCommandRunsOnlyOnceConfirmedAndWritesNothingOutsideScratch() throws IOException {
    RealTools.need("clang-19");
    Path source = fixture("bool-vector.c");
    Path outside = Files.createDirectory(folder.resolve("outside"));
    String line =
        "/opt/llvm-19/bin/clang -O1 -c x.c -o $/a.o -MD -MF $/a.d -Xclang -stats-file=$/s"
            + " --serialize-diagnostics $/d -mllvm -info-output-file=$/i -ftime-trace=$/t"
            + " -fplugin=$/p.so";
    Path report =
        Files.writeString(
            folder.resolve("report.txt"), "$ " + line.replace("$", outside.toString()) + "\n");
    CliRun unconfirmed = run("bisect flags --crash", report, "--input", source);
    assertThat(unconfirmed.err()).contains("Left out -fplugin=", "add --yes");
    assertThat(home.resolve("runs")).doesNotExist();
    assertThat(run("bisect flags --yes --crash", report, "--input", source).status()).isZero();
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void takesAnIceOfRustcThroughItsFlags() throws IOException {
    Path source = Files.writeString(folder.resolve("ice.rs"), "fn main() { let _: u8 = \"a\"; }\n");
    CliRun run =
        run(
            "bisect flags --format json --",
            RealTools.need("rustc"),
            "-g -Ztreat-err-as-bug -C opt-level=1",
            source);
    assertThat(strings(run.json().get("needed"))).containsExactly("-Ztreat-err-as-bug");
  }

  @Test
  void findsTheCmakeOptionsThatBreakABuild() throws IOException {
    Path cmake = RealTools.need("cmake");
    RealTools.need("make");
    Files.writeString(
        folder.resolve("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.10)
        project(sample NONE)
        if(B AND NOT C)
          file(WRITE ${CMAKE_BINARY_DIR}/broken "")
        endif()
        """);
    CliRun run =
        CliRun.of(
            home,
            "bisect",
            "flags",
            "--format",
            "json",
            "--works",
            "cmake -DC=ON -DD=1",
            "--then",
            "test ! -e broken",
            "--",
            cmake,
            "-S",
            folder,
            "-B",
            folder.resolve("build"),
            "-DA=ON",
            "-DB=ON",
            "-DC=OFF");
    assertThat(strings(run.json().get("needed"))).containsExactly("-DB=ON", "-DC=OFF");
    assertThat(folder.resolve("build")).doesNotExist();
  }

  /** A real llc behind a line of shell. */
  private Path wrapper(String line) throws IOException {
    return wrapper("llc", RealTools.need("llc-19"), line);
  }
}
