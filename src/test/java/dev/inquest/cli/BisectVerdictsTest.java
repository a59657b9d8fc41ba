package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** What a search makes of builds and tests that go wrong. */
class BisectVerdictsTest extends BisectTestBase {
  private static final String CMAKE =
      "cmake -S . -B build -G Ninja >/dev/null && cmake --build build";

  /** A tool with a plug-in library; a commit that drops a file from the library breaks the link. */
  private void linkedProject() {
    List.of("cmake", "ninja", "cc").forEach(RealTools::need);
    repository
        .write(
            "CMakeLists.txt",
            """
            cmake_minimum_required(VERSION 3.13)
            project(tool C)
            add_library(plugin STATIC base.c info.c passes.c)
            add_executable(tool main.c)
            target_link_libraries(tool plugin)
            """)
        .write("base.c", "int base;\n")
        .write("info.c", "int plugin_info(void) { return 0; }\n")
        .write("passes.c", "int init_passes(void) { return 0; }\n")
        .write(
            "main.c",
"""
int plugin_info(void), init_passes(void);
int main(void) { return plugin_info() + init_passes(); }
""")
        .filler(2);
  }

  private Path linkError() throws IOException {
    return file(
        "link.txt",
"""
/usr/bin/ld: main.c.o: in function `main':
main.c:(.text+0x5): undefined reference to `plugin_info'
""");
  }

  @Test
  void endsOnTheTrueCulpritOfALinkErrorDespiteAnEarlierOne() throws IOException {
    linkedProject();
    repository
        .replace("CMakeLists.txt", " passes.c", "")
        .filler(4)
        .replace("CMakeLists.txt", " info.c", " info.c passes.c")
        .filler(2);
    String culprit =
        repository.replace("CMakeLists.txt", " info.c", "").commit("Drop the plug-in's info");
    repository.filler(2);
    assertFinds(bisect("", "--build", CMAKE, "--crash", linkError()), culprit);
  }

  @Test
  void listsCandidatesWhereAnotherSymbolHidesItAndGitBlamesTheWrongCommit() throws IOException {
    linkedProject();
    String other = repository.replace("CMakeLists.txt", " passes.c", "").commit("Drop the passes");
    String culprit =
        repository
            .filler(1)
            .replace("CMakeLists.txt", " info.c", "")
            .commit("Drop the plug-in's info");
    repository.filler(2);
    CliRun run = bisect("", "--build", CMAKE, "--crash", linkError());
    assertThat(candidates(run)).containsExactly(culprit, repository.commits.get(3), other);
    assertThat(run.out()).contains("it fails differently before this commit", "init_passes");

    repository.git("reset", "-q", "--hard");
    repository.git("bisect", "start", repository.last(), repository.first());
    assertThat(repository.git("bisect", "run", "sh", "-c", CMAKE))
        .contains(other + " is the first");
  }

  @Test
  void getsAStackFromTheDebuggerToTellSilentCrashesApart() {
    List.of("gdb", "cc").forEach(RealTools::need);
    String source =
"""
int *volatile p;
int parse(void) { return 0; }
int print(void) { return 0; }
int main(void) { return parse() + print(); }
""";
    repository
        .write("a.c", source)
        .filler(1)
        .replace("a.c", "print(void) { return 0", "print(void) { return *p")
        .filler(3);
    repository.write("a.c", source).filler(1);
    String culprit =
        repository
            .replace("a.c", "parse(void) { return 0", "parse(void) { return *p")
            .commit("Break parse");
    assertFinds(bisect("exec ./a.out", "--build", "cc -g a.c", "--verdict", "signature"), culprit);
  }

  @Test
  void knowsASanitizersReportWhoseLineDriftsThoughTheTestExitsWithZero() throws IOException {
    RealTools.need("gcc");
    String source =
"""
int add(int n) { return n + 0; }
int main(int argc, char **argv) { return !add(argc); }
""";
    repository.write("a.c", source).filler(2);
    source = source.replace("+ 0", "+ 2147483647");
    String culprit = repository.write("a.c", source).commit("Overflow");
    repository.write("a.c", "\n\n" + source).filler(2);
    Path crash =
        file(
            "crash",
            "a.c:3:27: runtime error: signed integer overflow: 1 + 2147483647 cannot be represented"
                + " in type 'int'\n");
    assertFinds(
        bisect("./a.out", "--build", "gcc -g -fsanitize=undefined a.c", "--crash", crash), culprit);
  }

  @Test
  void skipsTimeOutsKillsAndEndlessOutput() {
    repository
        .write("t", "true")
        .filler(1)
        .write("t", "exec yes")
        .filler(1)
        .write("t", "kill -KILL $$")
        .filler(1);
    repository.write("t", "no-such-program").filler(1).write("t", "false").filler(1);
    CliRun run = bisect(". ./t", "--timeout", 2);
    assertThat(candidates(run)).hasSize(4);
    assertThat(run.out()).contains("timed out", "killed", "could not start");
  }

  @Test
  void seesAFailureInTheMiddleOfVeryLongOutput() throws IOException {
    String culprit = simpleHistory(1, 0);
    Path crash = file("crash", "app: parse.c:9: parse: Assertion `depth > 0' failed.\n");
    String noise = "yes 'a line of the log' | head -n 560000";
    assertFinds(
        bisect(noise + "; " + NO_BUG + " || cat " + crash + "; " + noise, "--crash", crash),
        culprit);
  }

  @Test
  void aTestThatCannotStartStopsTheRunUntilItCan() throws IOException {
    String culprit = simpleHistory(2, 2);
    var arguments = arguments("");
    arguments.add(temp.resolve("test").toString());
    CliRun run = CliRun.of(home, arguments.toArray());
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("The test cannot start", "no such file");
    file("test", "#!/bin/sh\n" + NO_BUG);
    assertFinds(resume(), culprit);
  }

  @Test
  void aFullDiskStopsTheRunWithNothingLost() throws IOException {
    String culprit = simpleHistory(4, 4);
    Path full = file("full", "");
    Assumptions.assumeTrue(Files.exists(Path.of("/dev/full")));
    String build =
        "if [ -e "
            + full
            + " -a $INQUEST_COMMIT = "
            + culprit
            + " ]; then LC_ALL=C env echo x >/dev/full; fi";
    CliRun run = bisect(NO_BUG, "--build", build);
    assertThat(run.err()).contains("The disk is full");
    assertThat(probed(run)).doesNotContain(culprit);
    Files.delete(full);
    assertFinds(resume(), culprit);
  }

  @Test
  void evenWaivedEndsAreProbedWhenTheAnswerWouldRestOnThem() {
    repository.filler(6);
    assertThat(bisect("false", "--trust-ends").err()).contains("The good end", "fails too");
    assertThat(bisect("true", "--trust-ends").json().get("outcome").asString())
        .isEqualTo("not-reproduced");
  }

  @Test
  void verdictsByHandCanBeUndone() {
    String culprit = simpleHistory(2, 0);
    String middle = repository.commits.get(1);
    Object[] arguments = arguments("", "--verdict", "manual").toArray();
    assertFinds(CliRun.withInput(home, "bad\nwhat?\nb\ng\n", arguments), middle);
    assertThat(resume("--undo", middle).json().get("outcome").asString()).isEqualTo("stopped");
    assertFinds(resume("--mark", middle + "=good"), culprit);
  }

  @Test
  void aFailureOfTheLauncherIsNeverAVerdict() throws IOException {
    String culprit = simpleHistory(2, 1);
    Path down = file("down", "");
    Path launcher =
        file(
            "launch",
            "#!/bin/sh\nif [ -e "
                + down
                + " ]; then echo no nodes; exit 1; fi\ncd /; exec env -i PATH=\"$PATH\" \"$@\"\n");
    CliRun run = bisect(NO_BUG, "--launcher", launcher);
    assertThat(run.err()).contains("The launcher failed", "no nodes");
    assertThat(probed(run)).isEmpty();
    Files.delete(down);
    assertFinds(resume(), culprit);
  }

  @Test
  void endsProbesThatNoLongerMatter() {
    String culprit = simpleHistory(1, 14);
    repository.write("slow", "").filler(15);
    CliRun run = bisect("test ! -e slow || sleep 600; " + NO_BUG, "--jobs", 3, "--trust-ends");
    assertFinds(run, culprit);
    assertThat(probed(run)).isSubsetOf(repository.commits.subList(0, 16));
  }
}
