package dev.inquest.bisect.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.bisect.compiler.toolchain.fetch.DistServer;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.IssueListener;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.VersionRange;
import dev.inquest.platform.Folders;
import dev.inquest.report.search.IssueWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a crash that cannot be compared with the issue's counts in the table of versions. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "its compilers are shell scripts")
class VersionTableTest {
  private static final String ASSERTION =
      "clang: /src/llvm/lib/IR/Value.cpp:12: void llvm::Value::drop(): Assertion `use_empty()'"
          + " failed.";

  /** A bare SIGSEGV may be the issue's bug in a build without assertions, or any other. */
  private static final Map<String, String> SCRIPTS =
      Map.of(
          "ok", "exit 0",
          "same", "cat >&2 <<'END'\n" + ASSERTION + "\nStack dump:\nEND\nkill -ABRT $$",
          "segv", "echo 'Stack dump:' >&2; kill -SEGV $$",
          "lacks", "echo \"a.c:1:1: error: use of unknown builtin '__builtin_x'\" >&2; exit 1");

  @TempDir Path home;

  /** The versions are 14, 15 and so on. F fails, P passes, O is another failure. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ok segv same         | P F F     | 15 | REPRODUCES | Still crashes on clang 16.0.0; regressed in 15
          ok segv segv same    | P F F F   | 15 | REPRODUCES | regressed in 15
          ok segv lacks same   | P F N F   | 15 | REPRODUCES | regressed in 15
          segv ok same         | O P F     | 16 | REPRODUCES | regressed in 16
          segv ok same segv ok | O P F F P | 16 | FIXED      | Fixed in clang 18
          ok same ok segv      | P F P O   | 15 | REPRODUCES | fails in another way on 17.0.0
          """)
  void itCountsAsFailingUnlessAPassingVersionLiesBetween(
      String behaviours, String results, int firstBad, IssueVerdict.Status status, String headline)
      throws IOException {
    SearchResult result = search(List.of(behaviours.split(" ")));

    IssueVerdict verdict = result.conclusion(IssueVerdict.class).orElseThrow();
    assertThat(verdict.versions().stream().map(row -> row.result().name().substring(0, 1)))
        .containsExactly(results.split(" "));
    assertThat(result.conclusion(VersionRange.class).orElseThrow().firstBad())
        .isEqualTo(firstBad + ".0.0");
    assertThat(IssueWords.headline(result)).contains(headline);
    assertThat(verdict.status()).isEqualTo(status);
    boolean doubtfulCounts = results.chars().filter(letter -> letter == 'F').count() > 1;
    assertThat(
            result.conclusions().stream()
                .anyMatch(
                    one ->
                        one instanceof Remark remark
                            && remark.kind() == Remark.Kind.MAY_BE_ANOTHER_BUG))
        .isEqualTo(doubtfulCounts);
  }

  private SearchResult search(List<String> behaviours) throws IOException {
    Path bin = Files.createDirectories(home.resolve("bin"));
    for (int i = 0; i < behaviours.size(); i++) {
      int major = 14 + i;
      Path clang =
          Files.writeString(
              bin.resolve("clang-" + major),
              "#!/bin/sh\n[ $1 = -v ] && exec echo clang version %d.0.0\n%s\n"
                  .formatted(major, SCRIPTS.get(behaviours.get(i))));
      assertThat(clang.toFile().setExecutable(true)).isTrue();
    }
    var plan =
        new IssuePlan(
            "issue",
            "# Crash\n```c\nint f(void) { return 0; }\n```\n```\n$ clang -c a.c\n"
                + ASSERTION
                + "\n```\n",
            null,
            new IssuePlan.Options(List.of(), 2, null, false, false, false));
    var folders = Folders.under(home);
    try (Run run = Run.create(folders, IssuePlan.KIND, plan)) {
      return new IssueSearch(
              run,
              plan,
              plan.issue(),
              Toolchains.only(List.of(bin.toString())),
              DistServer.fetcherOf(folders, "false"),
              new IssueListener() {})
          .search();
    }
  }
}
