package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The searches for wrong code. clang 19 miscompiles ledger.c and level.c. */
class WrongCodeTest extends CompilerTestBase {
  private Path clang;

  @BeforeEach
  void findTools() {
    clang = RealTools.need("clang-19");
    RealTools.need("bwrap");
  }

  private JsonNode search(String space, Object... rest) {
    CliRun run =
        run(
            Stream.concat(
                    Stream.of("bisect " + space + " --run --format json"), Arrays.stream(rest))
                .toArray());
    assertThat(run.out()).as(run.err()).isNotEmpty();
    return run.json();
  }

  @Test
  void theReportLeadsWithBothCommandsAndNamesThePass() throws IOException {
    CliRun run =
        run(
            "investigate --run --reduce-for 2 --",
            clang,
            "-O2 -g -Wall",
            fixture("wrong/ledger.c"));

    assertThat(run.out())
        .as(run.err())
        .containsPattern(
            "(?s)^[^\\n"
                + "]*\\n"
                + "\\n"
                + "```console\\n"
                + "\\$ clang-19 [^\\n"
                + "]*-O0 .*? && \\./program\\n"
                + "\\[exits with 0]\\n"
                + "\\$ clang-19 -O2 [^\\n"
                + "]*\\n"
                + "\\[dies of SIGABRT]")
        .contains("ConstraintEliminationPass", "It runs clean under");
  }

  @Test
  void garbageThatChangesWithEachRunIsStillWrongCode() throws IOException {
    JsonNode result = search("passes", "--", clang, "-O2", fixture("wrong/level.c"));

    assertThat(result.get("culprit").asString()).startsWith("InstCombinePass");
    assertThat(result.get("expected").get("output").asString()).isEqualTo("level -1\n");
    assertThat(result.get("artifacts").findValuesAsString("role"))
        .contains("ir-before", "ir-after");
  }

  @Test
  void findsTheFileAmongFiftyInAtMostEightLinks() throws IOException {
    var words = new ArrayList<Object>(List.of("--", clang, "-O2"));
    for (int i = 0; i < 50; i++) {
      words.add(
          i == 37
              ? fixture("wrong/ledger.c")
              : write("f" + i + ".c", "int f" + i + "(int x) { return x * " + i + "; }\n"));
    }

    JsonNode result = search("passes", words.toArray());

    assertThat(result.get("file").asString()).isEqualTo("ledger.c");
    assertThat(result.get("function").asString()).isEqualTo("settle");
    assertThat(result.get("probes").findValuesAsString("point"))
        .filteredOn(point -> point.matches("link .*|.* objects"))
        .hasSizeBetween(6, 8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          signed integer overflow    | int f(int a) { return a + 512 > a; } | volatile int v = 2147483600; return f(v);
          use-of-uninitialized-value | int f(int a) { int b; if (a) b = 7; return b != 7; } | volatile int v = 0; if (f(v)) v = 1; return OPTIMISED;
          stack-buffer-overflow      | int f(int *p, int n) { return p[n]; } | int a[2] = {1, 2}; volatile int v = f(a, 2); return OPTIMISED;
          """)
  void undefinedBehaviourIsTheAnswer(String what, String function, String main) throws IOException {
    Path source =
        write(
            "a.c",
            "#ifdef __OPTIMIZE__\n"
                + "#define OPTIMISED 1\n"
                + "#else\n"
                + "#define OPTIMISED 0\n"
                + "#endif\n"
                + "__attribute__((noinline)) "
                + function
                + "\nint main(void) { "
                + main
                + " }\n");

    JsonNode result = search("passes", "--", clang, "-O2", source);

    assertThat(result.get("outcome").asString()).isEqualTo("undefined-behaviour");
    assertThat(summary(result)).contains(what, "at a.c:");
  }

  @Test
  void theSanitizersFailureAndLineAreInTheReport() throws IOException {
    CliRun run = run("investigate --run --", clang, "-O2", fixture("wrong/quota.c"));

    assertThat(run.out())
        .contains(
            "undefined behaviour",
            "signed integer overflow",
            "quota.c:5",
            "used + 512",
            "-fsanitize=");
    assertThat(run.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          does not build      | return oops;
          does not end        | for (volatile int i = 0;; i = 0) {}
          behaves differently       | printf("%ld", (long) clock() + getpid() + time(0)); struct timespec t; clock_gettime(0, &t); printf("%ld", t.tv_nsec);
          Not reproduced      | puts("fine");
          """)
  void nothingIsSearchedWithoutAComparison(String answer, String main) throws IOException {
    Path source =
        write(
            "a.c",
            "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) { "
                + main
                + " }\n");

    JsonNode result = search("flags", "--timeout 4 --", clang, "-O2", source);

    assertThat(result.get("outcome").asString()).isEqualTo("not-reproduced");
    assertThat(summary(result)).contains(answer);
  }

  @Test
  void aFlagThatChangesTheProgramIsNotBlamed() throws IOException {
    Path source =
        write(
            "a.c",
            Files.readString(fixture("wrong/ledger.c"))
                .replace("return EXIT_SUCCESS;", "return STATUS;"));
    Files.writeString(
        source, "#ifndef STATUS\n#define STATUS 5\n#endif\n" + Files.readString(source));

    JsonNode result = search("flags", "--", clang, "-g -DSTATUS=0 -O2 -Wall", source);

    assertThat(strings(result.get("needed"))).containsExactly("-DSTATUS=0", "-O2");
  }

  @Test
  void takesArgumentsInputAndAReferenceCompiler() throws IOException {
    String main =
        "#include <stdio.h>\n"
            + "int main(int c, char **v) { if (c == 2 && *v[1] == 'y' && getchar() == 'z')"
            + " settle(); }\n";
    Path source =
        write(
            "a.c",
            Files.readString(fixture("wrong/ledger.c")).replaceFirst("(?s)int main.*", main));
    Object[] rest = {
      "--reference",
      RealTools.need("gcc"),
      "--stdin",
      write("in.txt", "z"),
      "--",
      clang,
      "-O2",
      source
    };

    assertThat(search("flags", rest).get("outcome").asString()).isEqualTo("not-reproduced");
    JsonNode found =
        search("flags", Stream.concat(Stream.of("--arg y"), Arrays.stream(rest)).toArray());
    assertThat(strings(found.get("needed"))).containsExactly("-O2");
    assertThat(found.get("expected").get("commands").get(0).asString()).contains("gcc");
  }

  @Test
  void takesTheUsersOwnTest() throws IOException {
    CliRun run =
        CliRun.of(
            home,
            "bisect",
            "passes",
            "--run",
            "--test",
            "$INQUEST_PROGRAM | grep -qx 'level -1'",
            "--",
            clang,
            "-O2",
            fixture("wrong/level.c"));

    assertThat(run.out()).as(run.err()).contains("InstCombinePass");
  }

  /** No installed rustc has such a bug, so a wrapper plants one that goes with a MIR pass. */
  @Test
  void findsThePassOfRustcsMirOptimiser() throws IOException {
    RealTools.need("cc");
    Path rustc =
        wrapper(
            "rustc",
            RealTools.need("rustc-1.75.0").toRealPath(),
            "case $* in *mir-opt-level=0*|*passes=-SimplifyComparisonIntegral*) ;; *opt-level=3*)"
                + " set -- --cfg wrong \"$@\" ;; esac");
    Path source = write("a.rs", "fn main() { println!(\"{}\", cfg!(wrong)); }\n");

    JsonNode result = search("passes", "--", rustc, "-Copt-level=3", source);

    assertThat(result.get("culprit").asString()).isEqualTo("SimplifyComparisonIntegral");
    assertThat(result.get("stage").asString()).isEqualTo("mir-optimiser");
    assertThat(summary(result)).contains("no unsafe code");
  }

  @Test
  void takesIrWithAMain() throws IOException {
    RealTools.run(
        folder,
        clang,
        "-O2",
        "-Xclang",
        "-disable-llvm-passes",
        "-S",
        "-emit-llvm",
        fixture("wrong/ledger.c"));

    JsonNode result =
        search(
            "passes",
            "--",
            RealTools.need("opt-19"),
            "-passes=default<O2> -S",
            folder.resolve("ledger.ll"));

    assertThat(result.get("culprit").asString()).isEqualTo("ConstraintEliminationPass on settle");
    assertThat(summary(result)).contains("No sanitizer could check it");
  }

  @Test
  void aProgramForAnotherProcessorRunsUnderQemu() throws IOException {
    RealTools.need("qemu-aarch64");
    RealTools.need("aarch64-linux-gnu-gcc");

    JsonNode result =
        search("passes", "--", clang, "--target=aarch64-linux-gnu -O2", fixture("wrong/ledger.c"));

    assertThat(result.get("culprit").asString()).startsWith("ConstraintEliminationPass");
  }

  @Test
  void theProgramCannotReadTheUsersFilesOrLeaveAnything() throws IOException {
    Path secret = Files.writeString(home.resolve("secret"), "x");
    String main =
        "mkfifo(\"pipe\", 0); mkdir(\"closed\", 0); puts(fopen(\""
            + secret
            + "\", \"r\") ? \"read\" : \"denied\");";
    Path source =
        write(
            "a.c", "#include <stdio.h>\n#include <sys/stat.h>\nint main(void) { " + main + " }\n");

    JsonNode result =
        search("flags", "--expect", write("denied.txt", "denied\r\n"), "--", clang, "-O2", source);

    assertThat(summary(result)).contains("passes");
    assertThat(home.resolve("runs").resolve(result.get("run").asString()).resolve("scratch"))
        .isEmptyDirectory();
  }
}
