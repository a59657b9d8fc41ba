package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.bisect.compiler.probing.Diagnostics;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.report.search.Summary;
import dev.inquest.workbench.CompilerPreviews;
import dev.inquest.workbench.CompilerRequest;
import dev.inquest.workbench.InstalledCompilers;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.Search;
import dev.inquest.workbench.TypedCommand;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Reduction with real compilers. */
class InputCommandTest {
  /** clang 19 crashes on the compound assignment. */
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include "mask.h"
      static int twice(int x) { return 2 * x; }
      mask8 merge(mask8 first, mask8 second, int count) {
        for (int i = 0; i < twice(count); i++) printf("%d", i);
        first[LANE] |= second[0];
        return first;
      }
      int main(void) { return twice(0); }
      """;

  private static final String BOOL_VECTOR =
      "typedef _Bool mask8 __attribute__((ext_vector_type(8)));\n";

  @TempDir Path home;
  @TempDir Path folder;

  @Test
  void sourceBecomesOneShortFileThatNeedsNoHeaderOrMacro() throws IOException {
    Path clang = RealTools.need("clang-19");
    write("include/mask.h", BOOL_VECTOR);
    JsonNode result =
        reduce(clang, "-c", "-DLANE=3", "-I" + folder.resolve("include"), write("a.c", PROGRAM));

    assertThat(result.get("summary").asString()).startsWith("Reduced from 9 lines");
    assertThat(text(result))
        .contains("|=", "ext_vector_type")
        .doesNotContain("#", "printf", "second")
        .hasSizeLessThan(140);
    assertThat(result.get("command").toString()).contains("reduced.c").doesNotContain("-D", "-I");
    assertThat(compile(clang, result)).contains("Stack dump");
    assertThat(Diagnostics.errorKinds(compile(clang, result))).isEmpty();
    assertThat(folder.resolve("a.c")).hasContent(PROGRAM);
  }

  @Test
  void forcedIncludesBecomePartOfTheResultWhichClangFormatLaysOut() throws IOException {
    Path clang = RealTools.need("clang-19");
    RealTools.need("clang-format-19", "clang-format-15");
    Path type = write("my headers/mask.h", BOOL_VECTOR + "int unused(int);\n");
    Path lane = write("lane.h", "#define LANE 3\n");
    Path input = write("a.c", "\uFEFFvoid merge(mask8 first) {\n  first[LANE] |= 1;\n}\n");

    JsonNode result =
        reduce(clang, "-c", "-include", type, "-Xclang", "-include", "-Xclang", lane, input);

    assertThat(result.get("command").toString()).doesNotContain("include");
    assertThat(compile(clang, result)).contains("Stack dump");
    // Only clang-format puts a short body on the line of its function.
    assertThat(text(result)).containsPattern("\\) \\{ .*\\|=.*; }\n").doesNotContain("unused");
  }

  @Test
  void aHangIsReducedAndStillHangs() throws IOException {
    Path clang = RealTools.need("clang-19");
    Path good = write("good/clang", "#!/bin/sh\nexec " + clang + " \"$@\" -O0\n");
    assertThat(good.toFile().setExecutable(true)).isTrue();
    Path input =
        write(
            "a.c",
            """
            int a, b;
            int unrelated(int x) { return x + a; }
            void f() {
              volatile int c;
              int d = 1;
              for (a = 0; a < 3; a++)
                for (b = 0; b < 10; b++)
                  do { d -= 3; c; } while (d > 2);
            }
            """);

    JsonNode result =
        reduceWith(List.of("--good", good, "--timeout", 2), clang, "-O3", "-c", input);

    assertThat(text(result)).contains("volatile").doesNotContain("return");
    assertThat(result.get("summary").asString()).contains("and passes on clang 19");
    assertThat(result.get("probes").values().stream().toList().getLast().get("verdict").asString())
        .isEqualTo("bad");
  }

  @Test
  void irThatIsOnlySlowIsNotTakenForTheHang() throws IOException {
    RealTools.need("llvm-reduce-19");
    // With its attribute it hangs. Without, it outlasts the short limit but not the real one.
    Path llc =
        crashingAfter(
            "llc-19",
            "test $status = 0 && grep -q '@f' \"$file\" && grep -q 'ret void' \"$file\""
                + " && { grep -q cold \"$file\" && sleep 600; sleep 2.2; false; }");
    Path input = write("a.ll", "define void @f() #0 {\n  ret void\n}\nattributes #0 = { cold }\n");

    JsonNode result = reduceWith(List.of("--timeout", 4, "--reduce-for", 5), llc, input);

    assertThat(text(result)).contains("cold");
  }

  @Test
  void irThatLlvmReduceMadeInvalidIsNotTheResult() throws IOException {
    RealTools.need("llvm-reduce-19");
    Path llc = crashingAfter("llc-19", "test $status = 0 && grep -q ' mul ' \"$file\"");
    Path good =
        write(
            "good/llc",
            """
            #!/bin/sh
            for file; do :; done
            test ! -f "$file" || grep -q ' sub ' "$file" || { echo 'error: no sub' >&2; exit 1; }
            exec %s "$@"
            """
                .formatted(RealTools.need("llc-19")));
    assertThat(good.toFile().setExecutable(true)).isTrue();
    String ir =
        """
        define i32 @f(i32 %x) {
          %a = sub i32 %x, 2
          %b = xor i32 %a, 5
          %c = mul i32 %b, %x
          ret i32 %c
        }
        """;

    assertThat(text(reduceWith(List.of("--good", good), llc, write("a.ll", ir))))
        .contains(" mul ", " sub ")
        .doesNotContain("xor");
  }

  @Test
  void invalidCodeGainsNoNewKindOfError() throws IOException {
    Path clang = crashingAfter("clang-19", "grep -q 'undeclared identifier' log");
    JsonNode result =
        reduce(
            clang,
            "-c",
            write(
                "a.c",
                "struct S { int n; };\nint f(struct S s) { int k = s.n; return k + missing; }\n"));

    assertThat(result.get("summary").asString()).contains("rejected by clang 19");
    assertThat(text(result)).contains("missing").doesNotContain("struct");
    assertThat(Diagnostics.errorKinds(compile(RealTools.need("clang-19"), result)))
        .containsExactly("use of undeclared identifier _");
  }

  @Test
  void validCDoesNotBecomeWhatOldCompilersOnlyWarnOf() throws IOException {
    Path clang = crashingAfter("clang-19", "test $status = 0 && grep -q 'boom(1)' \"$file\"");
    Path input = write("a.c", "int boom(int);\nvoid f(void) { boom(1); }\n");
    JsonNode result =
        reduce(
            clang,
            "-c",
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
            input);
    assertThat(text(result)).containsPattern("(?:int|void) boom\\(");
  }

  @Test
  void aFailureThatNeedsTheWholeFileSaysSo() throws IOException {
    Path input = write("a.c", "int a = 1;\nint b = 2;\n");
    Path clang = crashingAfter("clang-19", "cmp -s \"$file\" " + input);
    assertThat(reduce(clang, "-c", input).get("summary").asString())
        .startsWith("Nothing could be taken out")
        .contains("out of 2 lines", "passes on clang 19");
  }

  @Test
  void aCrateIsReducedWithItsModulesAndPathDependencies() throws IOException {
    Path rustc = RealTools.need("rustc");
    write("app/Cargo.toml", "[dependencies]\nmy-dep = { version = \"1\", path = \"../dep\" }\n");
    Path library = write("dep/src/lib.rs", "pub const ZERO: u8 = 0;\npub fn spare() {}\n");
    write("app/src/math.rs", "pub const BAD: u8 = 1 / my_dep::ZERO;\npub fn other() {}\n");
    Path root = write("app/src/lib.rs", "pub mod math;\npub struct Unrelated;\n");
    RealTools.run(folder, rustc, "--crate-type=lib", "--crate-name=my_dep", library);
    Path crashing = wrapper("rustc", rustc, "grep -q E0080 log");
    JsonNode result =
        CliRun.of(
                home,
                "bisect",
                "input",
                "--format",
                "json",
                "--allow-all",
                "--",
                crashing,
                "--edition=2018",
                "--crate-type=lib",
                "--emit=metadata",
                "--extern",
                "my_dep=" + folder.resolve("libmy_dep.rlib"),
                root)
            .json();

    assertThat(text(result)).contains("const").doesNotContain("mod", "my_dep", "fn", "struct");
    assertThat(result.get("command").toString()).doesNotContain("--extern");
    assertThat(result.get("artifacts").toString()).contains(library.toString());
  }

  @Test
  void irLosesTheAttributesAndFeaturesThatDoNotMatter() throws IOException {
    RealTools.need("llvm-reduce-19");
    Path llc =
        crashingAfter(
            "llc-19", "test $status = 0 && grep -q '+avx2' \"$file\" && grep -q cold \"$file\"");
    String ir =
        """
        define i32 @f(i32 %x) #0 {
          %y = mul i32 %x, 2
          ret i32 %y
        }
        attributes #0 = { cold memory(read, argmem: none) "target-features"="+avx,+avx2,+bmi,-sse4a" "tune-cpu"="generic" }
        """;
    assertThat(text(reduce(llc, write("a.ll", ir))))
        .contains("{ cold \"target-features\"=\"+avx2\" }")
        .doesNotContain("mul");
  }

  @Test
  void irThatLlvmReduceRefusesIsReducedByLinesAndTheResultSaysWhy() throws IOException {
    RealTools.need("llvm-reduce-19");
    Path llc = crashingAfter("llc-19", "test $status = 0 && grep -q '; needed' \"$file\"");
    JsonNode result =
        reduce(
            llc, write("a.ll", "define void @f() {\n  ret void\n}\n; needed\n@g = global i32 0\n"));

    assertThat(text(result).strip()).isEqualTo("; needed");
    assertThat(result.get("summary").asString())
        .contains("gave up", "once it has read and written");
  }

  @Test
  void aStopKeepsTheBestSoFarAndResumeGoesOnFromIt() throws Exception {
    Path waiting = folder.resolve("waiting");
    Path hold = write("hold", "");
    // It stands still at the first candidate that has lost a statement of the function.
    Path clang =
        crashingAfter(
            "clang-19",
            "grep -q boom \"$file\" && { grep -q spare \"$file\" || ! test -e %s || { : >%s; sleep 600; }; }"
                .formatted(hold, waiting));
    Path input =
        write(
            "a.c",
            "void f(int boom) { int spare = 1; spare++; }\nint unrelated(void) { return 2; }\n");
    var compilers = new InstalledCompilers(Workspace.load(Folders.under(home)), List.of());
    var investigations = new Investigations(compilers);
    var request =
        new CompilerRequest(
            List.of(Space.INPUT),
            Lead.typed(TypedCommand.of(List.of(clang.toString(), "-c", input.toString()))),
            null,
            new CompilerRequest.Local(
                null, folder, null, new CompilerRequest.Allowed(Set.of(), List.of())),
            new CompilerRequest.Others(null, null, RealTools.need("clang-19").toString()),
            new CompilerRequest.Limits(1, 600, null),
            null);
    SearchResult stopped;
    try (Search search = investigations.start(new CompilerPreviews(compilers).preview(request))) {
      var results =
          CompletableFuture.supplyAsync(
              () -> investigations.search(search), task -> new Thread(task).start());
      while (!Files.exists(waiting) && !results.isDone()) {
        Thread.sleep(20);
      }
      search.stop();
      stopped = results.get().getLast();
    }
    assertThat(Summary.of(stopped)).startsWith("Stopped, having reduced");
    assertThat(Files.readString(Path.of(stopped.reduced())))
        .contains("spare")
        .doesNotContain("unrelated");

    Files.delete(hold);
    JsonNode resumed =
        CliRun.of(home, "bisect", "resume", "--format", "json", stopped.run()).json();
    assertThat(resumed.get("summary").asString()).startsWith("Reduced from 2 lines");
    assertThat(text(resumed)).contains("boom").doesNotContain("spare");
  }

  private Path crashingAfter(String compiler, String condition) throws IOException {
    return wrapper(compiler.replaceFirst("-\\d+", ""), RealTools.need(compiler), condition);
  }

  /** A real compiler that then crashes, if a condition on its input or its log holds. */
  private Path wrapper(String name, Path compiler, String condition) throws IOException {
    Path script =
        write(
            "bin/" + name,
            """
            #!/bin/sh
            for file; do :; done
            test -f "$file" || exec COMPILER "$@"
            case "$*" in *-E*|*-M*|*dep-info*) exec COMPILER "$@" ;; esac
            COMPILER "$@" 2>log
            status=$?
            cat log >&2
            if CONDITION; then
              echo 'Stack dump:' >&2
              echo 'LLVM ERROR: planted for the test' >&2
              kill -ABRT $$
            fi
            exit $status
            """
                .replace("COMPILER", compiler.toString())
                .replace("CONDITION", condition));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }

  private JsonNode reduce(Object... command) {
    return reduceWith(List.of("--good", RealTools.need("clang-19")), command);
  }

  private JsonNode reduceWith(List<Object> options, Object... command) {
    var words = new ArrayList<Object>(List.of("bisect", "input", "--format", "json"));
    words.addAll(options);
    words.add("--");
    words.addAll(List.of(command));
    CliRun run = CliRun.of(home, words.toArray());
    assertThat(run.status()).as(run.err() + run.out()).isZero();
    return run.json();
  }

  private String compile(Path clang, JsonNode result) {
    return Processes.command(
            clang.toString(), "-fno-crash-diagnostics", "-c", result.get("reduced").asString())
        .in(folder)
        .with("LLVM_DISABLE_SYMBOLIZATION", "1")
        .run(Progress.NONE)
        .output();
  }

  private static String text(JsonNode result) throws IOException {
    return Files.readString(Path.of(result.get("reduced").asString()));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
