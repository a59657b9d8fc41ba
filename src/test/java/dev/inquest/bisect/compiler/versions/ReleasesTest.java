package dev.inquest.bisect.compiler.versions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.compiler.local.Compilation;
import dev.inquest.bisect.compiler.probing.Diagnostics;
import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.model.search.ProbeResult;
import dev.inquest.report.search.Summary;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleasesTest {
  /** Each row is a version and what it prints: "ok", "crash", or errors with or without a crash. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          16.0.6=ok 19.1.7=crash                        |           | Regressed between clang 16.0.6 and 19.1.7
          18.1.8=ok 19.1.7=crash                        |           | Regressed in clang 19.
          18.1.8=crash 19.1.7=ok                        |           | Fixed in clang 19.
          16.0.6=crash 19.1.7=ok                        | 18.1.8    | Fixed between clang 18.1.8, where it was reported, and 19.1.7
          16.0.6=crash 19.1.7=ok                        | 20.0.0git | no later version is known to be good
          16.0.6=crash 19.1.7=ok                        | 19.0.0git | and 19.1.7
          18.1.8=lacks 19.1.7=crash                     |           | older versions do not show
          18.1.8=bad-type 19.1.7=crash                  |           | older versions do not show
          18.1.8=bad-type 19.1.7=bad-type+crash         |           | Regressed in clang 19.
          17.0.6=bad-type 18.1.8=crash 19.1.7=bad-type  |           | Fixed in clang 19. Regressed in clang 18.
          17.0.6=crash 18.1.8=bad-type 19.1.7=ok        |           | Fixed between clang 17.0.6 and 19.1.7
          18.1.8=crash 19.1.7=lacks                     |           | newer versions do not show
          """)
  void statesOnlyWhatTheTableShows(String table, String reported, String expected) {
    List<VersionOutcome> rows =
        Arrays.stream(table.split(" "))
            .map(row -> row(row.split("=")[0], row.split("=")[1]))
            .toList();

    assertThat(Summary.of(Releases.range(Rejections.weighed(rows), reported).orElseThrow()))
        .contains(expected);
  }

  @Property(seed = "13", tries = 300)
  void theTrueReleaseAlwaysLiesInTheStatedRange(@ForAll long seed) {
    var random = new Random(seed);
    int feature = random.nextInt(8, 14);
    int broke = random.nextInt(feature, 18);
    int fixed = random.nextInt(broke + 1, 26);
    List<VersionOutcome> rows =
        IntStream.range(8, 24)
            .filter(_ -> random.nextBoolean())
            .mapToObj(
                major ->
                    row(
                        major + ".1.0",
                        major < feature
                            ? "lacks"
                            : major >= broke && major < fixed ? "crash" : "ok"))
            .toList();

    Releases.range(Rejections.weighed(rows), null)
        .ifPresent(
            range -> {
              assertThat(range.regressedIn()).isIn(null, String.valueOf(broke));
              assertThat(range.fixRelease()).isIn(null, String.valueOf(fixed));
              if (range.lastGood() != null) {
                assertThat(Integer.parseInt(range.lastGood().split("\\.")[0]))
                    .isBetween(feature, broke - 1);
              }
            });
  }

  private static VersionOutcome row(String version, String what) {
    String output =
        what.equals("lacks")
            ? "a.c:1:1: error: use of unknown builtin '__builtin_new'"
            : what.contains("bad-type")
                ? "a.c:2:5: error: unknown type name 't" + version + "'"
                : "";
    Outcome outcome =
        what.contains("crash") ? Outcome.FAILED : output.isEmpty() ? Outcome.PASSED : Outcome.ERROR;
    var toolchain = new Toolchain(Compiler.CLANG, "clang", version, null, 1);
    return new VersionOutcome(
        Compilation.of(toolchain, List.of(), Path.of("a.c")),
        List.of(),
        Diagnostics.errorKinds(output),
        Diagnostics.lacks(output),
        new ProbeResult(
            1, SearchResult.Space.TOOLCHAINS, toolchain.name(), Judgement.of(outcome), 0));
  }
}
