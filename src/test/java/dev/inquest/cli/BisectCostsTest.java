package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The builds that a search does without. */
class BisectCostsTest extends BisectTestBase {
  private static final String NO_BUG_IN_LLVM = "! ls llvm/bug";

  private void commitsTo(String... folders) {
    for (int i = 0; i < 12; i++) {
      repository
          .write(folders[i % folders.length] + "/f.cpp", "// " + repository.commits.size())
          .commit("Change");
    }
  }

  @Test
  void passesOverCommitsThatCannotChangeTheProgram() {
    String[] unbuilt = {"lldb/source", "llvm/test/X", "llvm/lib/Target/Mips", "clang/docs"};
    String build = ": cmake -S llvm -DLLVM_ENABLE_PROJECTS='clang' -DLLVM_TARGETS_TO_BUILD=ARM";
    repository.write("llvm/CMakeLists.txt", "");
    commitsTo(unbuilt);
    String culprit = repository.write("llvm/bug", "").commit("Add the bug");
    commitsTo(unbuilt);
    CliRun run = bisect(NO_BUG_IN_LLVM, "--build", build, "--trust-ends", "--no-confirm");
    assertFinds(run, culprit);
    assertThat(probed(run)).hasSize(2);

    String inert = repository.write("lldb/bug", "").commit("Add another");
    commitsTo("llvm/lib/IR");
    assertFinds(bisect("! ls lldb/bug", "--build", build, "--no-confirm"), inert);
  }

  @Test
  void listsSuspectsAsJsonWithoutBuilding() throws IOException {
    repository.filler(3);
    String culprit = repository.write("till.c", "void settle(void) {}\n").commit("Add settle");
    repository.filler(3);
    Path crash = file("crash.log", "shop: till.c:1: settle: Assertion `total > 0' failed.\n");
    CliRun run = bisect("", "--suspects", "--crash", crash);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.json().at("/suspects/0/hash").asString()).isEqualTo(culprit);
  }

  @Test
  void buildsTheGoodEndOnlyWhenNothingElsePasses() {
    String culprit = simpleHistory(60, 3);
    CliRun run = bisect(NO_BUG, "--no-confirm");
    assertFinds(run, culprit);
    assertThat(probed(run)).doesNotContain(repository.first());
    CliRun broken = bisect("false", "--no-confirm");
    assertThat(broken.err()).contains("The good end", "fails too");
    assertThat(probed(broken)).hasSize(6);
  }

  @Test
  void aCleanBuildTakesItsObjectsFromCcache() throws IOException {
    List.of("ccache", "cc").forEach(RealTools::need);
    repository.write("a.c", "int main(void) { return 0; }\n");
    String culprit = simpleHistory(1, 0);
    Path log = temp.resolve("log");
    String build = "CCACHE_STATSLOG=" + log + " cc -g -c \"$PWD/a.c\"";
    assertFinds(bisect(NO_BUG, "--build", build), culprit);
    assertThat(Files.readAllLines(log)).containsOnlyOnce("cache_miss").contains("direct_cache_hit");
  }

  @Test
  void buildsOnlyBetweenTheReleasesThatDiffer() throws IOException {
    String crash = "LLVM ERROR: Cannot select: intrinsic %llvm.pow\n";
    Path report = file("report", crash);
    var places = new ArrayList<String>();
    String culprit = "";
    repository.write("bin/llc", "#!/bin/sh\ntest ! -e bug || { cat " + report + "; exit 1; }\n");
    for (int major = 101; major <= 104; major++) {
      culprit = major == 103 ? simpleHistory(3, 4) : culprit;
      String fork = repository.filler(8).last();
      repository.git("tag", "llvmorg-" + major + ".1.0", repository.filler(1).last());
      repository.from(fork);
      places.add(Files.createDirectories(temp.resolve(major + "/bin")).toString());
      file(
          major + "/bin/llc",
          "#!/bin/sh\ntest $1 = --version && exec echo LLVM version %d.1.0\n%s\n"
              .formatted(major, major >= 103 ? "cat " + report + "; exit 1" : "true"));
    }
    repository.filler(8);
    Files.createDirectories(Folders.under(home).config());
    Json.MAPPER.writeValue(
        Folders.under(home).config().resolve("settings.json"), Map.of("toolchains", places));
    List<String> arguments = arguments("", "--crash", report);
    arguments.addAll(List.of("bin/llc", "a.ll"));
    CliRun run = CliRun.of(home, arguments.toArray());
    assertFinds(run, culprit);
    assertThat(run.err()).contains("good  llc 102.1.0", "bad   llc 103.1.0");
    assertThat(probed(run)).isSubsetOf(repository.commits.subList(16, 35));
  }
}
