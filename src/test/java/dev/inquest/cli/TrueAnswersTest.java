package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.bisect.Exits;
import dev.inquest.model.Failure;
import dev.inquest.model.Invocation;
import dev.inquest.platform.Exit;
import dev.inquest.platform.Host;
import dev.inquest.platform.Launch;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Inputs on which a search is easily misled. */
class TrueAnswersTest extends CompilerTestBase {
  private static final Pattern LISTING =
      Pattern.compile("(?ms)^`([\\w.-]+)`[^\\n]*:\\n.*?^```\\w*\\n(.*?)^```$");
  private static final Pattern COMMAND = Pattern.compile("(?m)^```console\\n\\$ (.*)$");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clang++-19   | -std=c++20 -c                      | nested.cpp  | front-end
          clang++-14   | -std=c++20 -O2 -g -c               | ticker.cpp  | optimiser
          clang-19     | -c                                 | hits.c      | front-end
          clang-19     | -flto=thin -fuse-ld=lld -o prog    | dispatch.c  | thin-link
          llc-19       | -mattr=+simd128                    | pow10.ll    | back-end
          llc-14       | -mattr=+sve2 -O3                   | lanes.ll    | back-end
          g++-12       | -std=c++20 -c                      | alias.cpp   | front-end
          g++-12       | -std=c++20 -c                      | await.cpp   | front-end
          rustc-1.75.0 | --crate-type lib                   | gce.rs      | front-end
          rustc-1.75.0 | --crate-type lib -C opt-level=3    | segv.rs     | optimiser
          rustc-1.75.0 | --edition 2018                     | method.rs   | front-end
          rustc-1.57.0 | --edition 2018 --crate-type lib    | asyncph.rs  | front-end
          """)
  void everyCommandRunsAsPrinted(String compiler, String flags, String input, String stage)
      throws IOException {
    CliRun run =
        run(
            "investigate --allow=linking --reduce-for 1 --format json --",
            RealTools.need(compiler),
            flags,
            fixture("answers/" + input));
    JsonNode searches = run.json().get("searches");
    assertThat(searches.get(2).get("stage").asString()).as(run.err()).isEqualTo(stage);

    Path beside = Files.createDirectory(folder.resolve("results"));
    for (JsonNode search : searches) {
      for (JsonNode artifact : search.path("artifacts")) {
        Path file = Path.of(artifact.get("path").asString());
        Files.copy(file, beside.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
      }
      JsonNode command = search.get("command");
      if (command != null) {
        Launch launch =
            Processes.command(
                Invocation.of(command.get("program").asString(), strings(command.get("arguments")))
                    .words());
        command
            .path("environment")
            .forEachEntry((name, value) -> launch.with(name, value.asString()));
        assertCrashes(launch, beside);
      }
    }

    String id = run.err().replaceFirst("(?s).*inquest report (\\S+) .*", "$1");
    String report = run("report", id, "--to github").out();
    Path shown = Files.createDirectory(folder.resolve("report"));
    for (MatchResult listing : LISTING.matcher(report).results().toList()) {
      Files.writeString(shown.resolve(listing.group(1)), listing.group(2));
    }
    List<String> commands = COMMAND.matcher(report).results().map(found -> found.group(1)).toList();
    assertThat(commands).as(report).isNotEmpty();
    commands.forEach(
        line -> assertCrashes(Processes.command(Processes.shell(Host.CURRENT, line)), shown));
  }

  private static void assertCrashes(Launch launch, Path folder) {
    Exit exit =
        launch
            .in(folder)
            .with("TMPDIR", folder.toString())
            .with("LLVM_DISABLE_SYMBOLIZATION", "1")
            .with("RUSTC_ICE", "0")
            .run(Progress.NONE);
    assertThat(Exits.failures(exit))
        .as(launch.arguments() + "\n" + exit.output())
        .isNotEmpty()
        .noneMatch(failure -> failure.kind() == Failure.Kind.LINK_ERROR);
  }

  @Test
  void aSilentDeathGetsItsStack() throws IOException {
    CliRun overflow =
        run(
            "investigate --reduce-for 1 --",
            RealTools.need("clang++-19"),
            "-std=c++20 -c",
            fixture("answers/nested.cpp"));
    assertThat(overflow.out()).contains("Mangling declaration").doesNotContain("hang");

    RealTools.need("gdb");
    CliRun damaged =
        run(
            "investigate --reduce-for 1 --",
            RealTools.need("llc-14"),
            "-mattr=+sve2",
            fixture("answers/lanes.ll"));
    assertThat(damaged.out()).contains("libLLVM-14");
  }

  @Test
  void aHangGetsItsStack() throws IOException {
    Path source = write("loop.c", "int a;\n");
    Path slow =
        wrapper(
            "clang",
            RealTools.need("clang-19"),
            "case $* in *loop.c*) mkfifo never; set -- -include never \"$@\" ;; esac");

    CliRun run = run("bisect flags --timeout 2 --", slow, "-c", source);

    assertThat(run.status()).isZero();
    assertThat(run.err())
        .containsPattern("clang hangs (?:in|below) llvm::.*: Still running after \\d+ s");
  }

  @Test
  void aVersionWithoutTheIntrinsicIsNotGood() throws IOException {
    RealTools.need("opt-14");
    JsonNode result =
        run(
                "bisect toolchains --format json --toolchain",
                RealTools.need("llc-14"),
                "--",
                RealTools.need("llc-19"),
                "-mattr=+simd128",
                fixture("answers/pow10.ll"))
            .json();

    assertThat(probe(result, "llc 14").get("reason").asString())
        .isEqualTo("not applicable: it has no intrinsic llvm.exp10.v4f32");
    assertThat(summary(result)).doesNotContain("Regressed");
  }

  @Test
  void aRequiredPassIsNamedBeforeThePassThatExposesIt() throws IOException {
    JsonNode result =
        run(
                "bisect passes --format json --",
                RealTools.need("clang++-14"),
                "-std=c++20 -O2 -g -c",
                fixture("answers/ticker.cpp"))
            .json();

    assertThat(result.get("culprit").asString()).startsWith("CoroSplitPass");
    assertThat(result.get("exposedBy").asString()).startsWith("SimplifyCFGPass");
  }

  @Test
  void anAssertionInTheReportIsTheReleaseBuildsSegfault() throws IOException {
    CliRun run =
        run(
            "bisect flags --format json --yes --toolchain",
            RealTools.need("llc-14"),
            "--crash",
            fixture("answers/lanes.md"),
            "--input",
            fixture("answers/lanes.ll"));

    assertThat(strings(run.json().get("needed"))).containsExactly("-mattr=+sve2");
  }

  @Test
  void flagsThatMakeTheInputValidStay() throws IOException {
    Path source = write("a.c", "int a[N];\n#ifdef BOOM\n#pragma clang __debug crash\n#endif\n");

    JsonNode result =
        run(
                "bisect flags --format json --",
                RealTools.need("clang-19"),
                "-g -DN=4 -DBOOM -DM=1 -std=c11 -c",
                source)
            .json();

    assertThat(strings(result.get("needed"))).containsExactly("-DBOOM");
    assertThat(strings(result.get("command").get("arguments")))
        .containsExactly("-c", "-DN=4", "-DBOOM", "-std=c11", "a.c");
  }

  @Test
  void rustcIsNotStoppedInAWayThatChangesItsCode() throws IOException {
    CliRun run =
        run("bisect flags --", RealTools.need("rustc"), "-O", write("fine.rs", "fn main() {}"));

    assertThat(run.out()).contains("passes");
    assertThat(run.err()).doesNotContain("--emit");
  }

  @Test
  void aFlakyCrashIsSearchedWithRepeatedProbes() throws IOException {
    Path count = write("count", "");
    Path llc =
        wrapper(
            "llc",
            RealTools.need("llc-19"),
            "case $* in --version) ;; *) n=$(wc -l <"
                + count
                + "); echo >>"
                + count
                + "; [ $((n % 3)) = 0 ] || exit 0 ;; esac");

    JsonNode result =
        run(
                "bisect flags --format json --jobs 1 --",
                llc,
                "-O2 -mattr=+simd128 -verify-machineinstrs",
                fixture("answers/pow10.ll"))
            .json();

    assertThat(strings(result.get("needed"))).containsExactly("-mattr=+simd128");
    assertThat(summary(result)).contains("a good probe had to pass");
  }

  @Test
  void anotherFailureIsShownBesideTheReportsAndCanBeAdopted() throws IOException {
    Path report =
        write(
            "report.txt",
"""
LLVM ERROR: out of registers
Stack dump:
0.\tProgram arguments: llc x.ll
1.\tRunning pass 'Greedy Register Allocator' on function '@f'
""");
    Object[] search = {
      "bisect flags --format json --crash",
      report,
      "--",
      RealTools.need("llc-19"),
      fixture("lround-half.ll")
    };

    JsonNode refused = run(search).json();
    JsonNode adopted =
        run("bisect resume --adopt --format json", refused.get("run").asString()).json();

    assertThat(refused.get("outcome").asString()).isEqualTo("not-reproduced");
    assertThat(summary(refused)).contains("out of registers", "Cannot select", "--adopt");
    assertThat(adopted.get("outcome").asString()).isEqualTo("found");
    assertThat(summary(adopted)).contains("may not be the reported one");
  }

  @Test
  void aRunThatRelease010StoppedGoesOn() throws IOException {
    Path run = Files.createDirectories(home.resolve("runs/270102-120000-abcd/input")).getParent();
    Files.move(fixture("lround-half.ll"), run.resolve("input/lround-half.ll"));
    Files.move(fixture("run-0.1.0/journal.jsonl"), run.resolve("journal.jsonl"));
    Files.writeString(
        run.resolve("run.json"),
        Files.readString(fixture("run-0.1.0/run.json"))
            .replace("@LLC@", RealTools.need("llc-19").toString()));

    CliRun resumed = run("bisect resume --format json last");

    assertThat(resumed.json().get("searches").values())
        .extracting(search -> search.get("outcome").asString())
        .hasSize(4)
        .containsOnly("found");
    assertThat(probe(resumed.json().get("searches").get(1), "no flags").get("reason").asString())
        .startsWith("fails: llc crashed");
    assertThat(resumed.err()).doesNotContain(", run 2", "no flags");
  }
}
