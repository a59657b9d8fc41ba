package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.history.ScratchRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The shapes that real histories and clones have. */
class BisectHistoriesTest extends BisectTestBase {
  @Test
  void leavesADirtyRepositoryAsItWasAndWritesALogThatGitReplays() throws IOException {
    String culprit = simpleHistory(5, 6);
    repository.git("reset", "-q", "--hard");
    Files.writeString(repository.folder.resolve("other/n0.c"), "edited");
    Files.writeString(repository.folder.resolve("untracked"), "");
    var before = repository.snapshot();
    Path log = temp.resolve("log");
    assertFinds(
        bisect(
            "touch litter; test $(git rev-parse HEAD) = $INQUEST_COMMIT && " + NO_BUG,
            "--log",
            log,
            "--jobs",
            3),
        culprit);
    assertThat(repository.snapshot()).isEqualTo(before);
    repository.git("reset", "-q", "--hard");
    assertThat(repository.git("bisect", "replay", log)).contains(culprit + " is the first");
  }

  @Test
  void takesTagsAndDatesAsEnds() {
    String culprit = simpleHistory(4, 4);
    repository.git(
        "-c",
        "user.name=T",
        "-c",
        "user.email=t@example.invalid",
        "tag",
        "-am",
        "v1",
        "v1",
        repository.commits.get(6));
    CliRun run =
        bisect("git describe --always && " + NO_BUG, "--good", "2024-01-03", "--bad", "v1");
    assertFinds(run, culprit);
    assertThat(probed(run))
        .startsWith(repository.commits.get(6))
        .isSubsetOf(repository.commits.subList(2, 7));
  }

  @Test
  void namesThePullRequestInsideARollup() {
    String base = repository.filler(2).last();
    String innocent = repository.write("a", "").commit("Innocent");
    String culprit = repository.from(base).filler(1).write("bug", "").commit("Add the bug");
    String request = repository.filler(1).last();
    repository.from(base).merge(innocent, "Rollup merge of #11 - a");
    String rollup = repository.merge(request, "Rollup merge of #12 - b");
    String merge = repository.from(base).filler(1).merge(rollup, "Auto merge of #13 - rollup");
    repository.filler(2);
    CliRun outer = bisect(NO_BUG, "--first-parent");
    assertFinds(outer, merge);
    assertThat(probed(outer)).doesNotContain(innocent, culprit, request, rollup);
    for (CliRun run : List.of(bisect(NO_BUG, "--inside"), bisect(NO_BUG))) {
      assertFinds(run, culprit);
      assertThat(run.out()).contains("pull request 12");
    }
  }

  @Test
  void findsAFix() throws IOException {
    String fix = repository.write("bug", "").filler(4).remove("bug").commit("Fix it");
    Path log = temp.resolve("log");
    assertFinds(
        bisect(
            NO_BUG,
            "--find-fix",
            "--bad",
            repository.first(),
            "--good",
            repository.filler(3).last(),
            "--log",
            log),
        fix);
    repository.git("reset", "-q", "--hard");
    assertThat(repository.git("bisect", "replay", log)).contains(fix + " is the first");
  }

  @Test
  void goesBackForAGoodCommit() {
    String culprit = simpleHistory(3, 20);
    assertFinds(bisect(NO_BUG, "--bad", "HEAD"), culprit);
  }

  @Test
  void doesNotTrustAGoodEndThatWasFixedOnItsOwnBranch() {
    String culprit = simpleHistory(3, 2);
    String fork = repository.last();
    String release = repository.remove("bug").commit("Fix it on the release branch");
    assertFinds(
        bisect(NO_BUG, "--good", release, "--bad", repository.from(fork).filler(3).last()),
        culprit);
  }

  @Test
  void pathsSaveProbesButCannotMislead() {
    String culprit =
        repository.filler(20).write("lib/a.c", "1").write("bug", "").commit("Add the bug");
    repository.filler(20).write("doc/a", "").commit("Write");
    CliRun run = bisect(NO_BUG, "--path", "lib/", "--trust-ends");
    assertFinds(run, culprit);
    assertThat(probed(run)).hasSize(2);
    assertFinds(bisect(NO_BUG, "--path", "doc"), culprit);
  }

  @Test
  void appliesALaterBuildFix() {
    repository.write("build", "true\n").filler(2).write("build", "false\n").filler(2);
    String culprit = simpleHistory(0, 2);
    String fix = repository.write("build", "true # mended\n").commit("Mend the build");
    assertThat(candidates(bisect(NO_BUG, "--build", "sh build"))).contains(culprit).hasSize(6);
    assertFinds(bisect(NO_BUG, "--build", "sh build", "--apply", fix), culprit);
  }

  @Test
  void borrowsSubmodules() throws IOException {
    var library = new ScratchRepository(temp.resolve("library"));
    String before = library.write("ok", "").commit("Start");
    String after = library.remove("ok").write("bug", "").commit("Break it");
    repository.write("lib/ok", "").filler(2).remove("lib/ok");
    repository
        .write(".gitmodules", "[submodule \"x\"]\npath = lib\nurl = " + library.folder + "\n")
        .write("lib", before);
    String culprit = repository.filler(2).write("lib", after).commit("Update the library");
    repository.filler(2).git("reset", "-q", "--hard");
    repository.git("-c", "protocol.file.allow=always", "submodule", "-q", "update", "--init");
    var snapshot = repository.snapshot();
    assertFinds(bisect("test -e lib/ok && test ! -e lib/bug"), culprit);
    assertThat(repository.snapshot()).isEqualTo(snapshot);
  }

  private Path copy(String option) {
    repository.git("config", "uploadpack.allowFilter", "true");
    Path copy = temp.resolve("copy");
    RealTools.run(temp, "git", "clone", "-q", option, repository.folder.toUri(), copy);
    return copy;
  }

  @Test
  void fetchesWhatAPartialCloneLacksIntoItsOwn() throws IOException {
    String culprit = simpleHistory(7, 7);
    Path copy = copy("--filter=blob:none");
    var before = ScratchRepository.snapshot(copy);
    assertFinds(bisect(NO_BUG, "--repo", copy), culprit);
    assertThat(ScratchRepository.snapshot(copy)).isEqualTo(before);
  }

  @Test
  void fetchesFromARemoteThatIsRelativeOrAnAlias() {
    String culprit = simpleHistory(2, 2);
    Path copy = copy("--filter=blob:none");
    RealTools.run(copy, "git", "config", "remote.origin.url", "../repository");
    assertFinds(bisect(NO_BUG, "--repo", copy), culprit);
    RealTools.run(copy, "git", "config", "remote.origin.url", "near:repository");
    RealTools.run(copy, "git", "config", "url.../.insteadOf", "near:");
    assertFinds(bisect(NO_BUG, "--repo", copy), culprit);
  }

  @Test
  void doesNotBlameTheCommitWhereAShallowCloneEnds() {
    String culprit = simpleHistory(3, 5);
    Path copy = copy("--depth=4");
    CliRun run = bisect(NO_BUG, "--repo", copy, "--bad", "HEAD");
    assertThat(candidates(run)).doesNotContain(culprit);
    assertThat(run.out()).contains("--unshallow");
    assertThat(bisect(NO_BUG, "--repo", copy).err()).contains("has no commit", "shallow");
  }

  @Test
  void readsALinkedWorkTree() {
    String culprit = simpleHistory(2, 2);
    repository.git("worktree", "add", "-q", "--detach", temp.resolve("linked"));
    assertFinds(bisect(NO_BUG, "--repo", temp.resolve("linked/other")), culprit);
  }

  @Test
  void refusesWrongEndsBeforeAnythingRuns() {
    String last = repository.filler(3).last();
    String stranger = repository.from(null).filler(1).last();
    assertThat(bisect(NO_BUG, "--good", last, "--bad", repository.first()).err())
        .contains("swapped");
    assertThat(bisect(NO_BUG, "--good", stranger, "--bad", last).err()).contains("unrelated");
    assertThat(bisect(NO_BUG, "--good", last, "--bad", last).err()).contains("same commit");
    assertThat(bisect(NO_BUG, "--good", "v9", "--bad", last).err()).contains("has no commit v9");
    assertThat(bisect(NO_BUG, "--repo", temp.resolve("absent")).status()).isEqualTo(2);
    assertThat(home).doesNotExist();
  }
}
