package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.platform.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands between a provisional culprit and a confirmed one. */
class BisectConfirmationTest extends BisectTestBase {
  private static String summary(CliRun run) {
    return run.json().get("summary").asString();
  }

  /** Fails on each nth run of a bad commit, and not on the first. */
  private String oneIn(int n) {
    Path count = temp.resolve("count");
    return "echo >>%s; %s || test $(($(wc -l <%1$s) %% %d)) != 0".formatted(count, NO_BUG, n);
  }

  @Test
  void showsTheProvisionalCulpritBeforeTheCleanBuilds() {
    String culprit = simpleHistory(3, 3);
    CliRun run = bisect(NO_BUG, "--build", "true");
    assertFinds(run, culprit);
    assertThat(run.err())
        .containsSubsequence("Provisional culprit: " + culprit.substring(0, 10), "(clean build)");
    assertThat(summary(run))
        .endsWith("Confirmed by clean builds: it fails 5 of 5 runs, and its parent passes 8 of 8.");
    assertThat(run.json().has("provisional")).isFalse();
  }

  @Test
  void noticesAFlakyTestWhoseFirstRunPasses() {
    String culprit = simpleHistory(3, 3);
    CliRun run = bisect(oneIn(3));
    assertFinds(run, culprit);
    assertThat(summary(run)).contains("The test is flaky (10 of 30 runs failed)");
  }

  @Test
  void noticesATestThatIsFlakyOnlyBeforeTheBadEnd() {
    String culprit = simpleHistory(2, 5);
    repository.write("steady", "").filler(2);
    assertFinds(bisect("test ! -e steady && { " + oneIn(2) + "; }"), culprit);
  }

  /** Its product outlives the bug, except at the good end. */
  private String staleBuild() {
    return "case $INQUEST_COMMIT in %s) rm -f built;; *) %s || touch built;; esac"
        .formatted(repository.first(), NO_BUG);
  }

  @Test
  void cleanBuildsCorrectWhatStaleOnesSaid() {
    String culprit = simpleHistory(2, 6);
    CliRun stale = bisect("test ! -e built", "--build", staleBuild(), "--no-confirm");
    assertThat(stale.json().get("culprit").asString()).isNotEqualTo(culprit);
    assertThat(stale.json().get("provisional").asBoolean()).isTrue();
    assertThat(summary(stale)).startsWith("Provisional culprit");
    CliRun run = resume("--confirm");
    assertFinds(run, culprit);
    assertThat(summary(run)).contains("contradicted an incremental one");
  }

  @Test
  void aStaleBuildDoesNotMakeTheGoodEndBad() {
    String culprit = simpleHistory(2, 2);
    assertFinds(bisect("test ! -e built", "--build", NO_BUG + " || touch built"), culprit);
  }

  @Test
  void aVerdictByHandIsNotCalledConfirmed() {
    String culprit = simpleHistory(3, 1);
    assertFinds(bisect(NO_BUG), culprit);
    String parent = repository.commits.get(2);
    CliRun run = resume("--mark", parent + "=bad");
    assertFinds(run, parent);
    assertThat(summary(run)).startsWith("Provisional").contains("by hand");
  }

  @Test
  void offersToAdoptTheBadEndsFailure() throws IOException {
    String culprit = simpleHistory(2, 2);
    Path report = file("report", "app: parse.c:9: parse: Assertion `depth > 0' failed.\n");
    Path seen = file("seen", "app: print.c:7: print: Assertion `width < 80' failed.\n");
    CliRun run = bisect(NO_BUG + " || ! cat " + seen, "--crash", report);
    assertThat(run.json().get("outcome").asString()).isEqualTo("not-reproduced");
    assertThat(summary(run)).contains("depth > 0", "width < 80");
    assertThat(run.err()).contains("--adopt");
    assertFinds(resume("--adopt"), culprit);
  }

  @Test
  void offersToCountTheErrorThatInvalidInputOnceGaveAsGood() throws IOException {
    String culprit = simpleHistory(2, 2);
    Path crash = file("crash", "app: parse.c:9: parse: Assertion `depth > 0' failed.\n");
    CliRun run =
        bisect(NO_BUG + " && echo 'error: no' || cat " + crash + "; false", "--crash", crash);
    assertThat(run.err()).contains("The good end", " --errors-pass\n");
    assertFinds(resume("--errors-pass"), culprit);
  }

  @ParameterizedTest
  @ValueSource(strings = {"searching", "confirming"})
  void resumesARunThatRelease010Stopped(String stage) throws IOException {
    for (int i = 0; i < 16; i++) {
      (i == 5 ? repository.write("bug", "") : repository)
          .write("n", i + "\n")
          .commit("Change " + i + "\n");
    }
    Path saved = Path.of("src/test/resources/saved-runs/commits-" + stage);
    Path folder = Files.createDirectories(Folders.under(home).runs().resolve("240101-000000-abcd"));
    Files.copy(saved.resolve("journal.jsonl"), folder.resolve("journal.jsonl"));
    Files.writeString(
        folder.resolve("run.json"),
        Files.readString(saved.resolve("run.json"))
            .replace("REPOSITORY", repository.folder.toString()));
    CliRun run = resume();
    assertFinds(run, repository.commits.get(5));
    assertThat(summary(run)).contains("fails 5 of 5 runs");
    assertThat(run.err()).as("the ends").doesNotContain(repository.last().substring(0, 10));
  }
}
