package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupCommandTest {
  @TempDir Path home;
  @TempDir Path logs;

  @Test
  void sortsLogsByBug() throws IOException {
    Path nested = Files.createDirectory(logs.resolve("nested"));
    for (String name :
        List.of("ld-bfd-undefined", "ld-gold-undefined", "ld-lld-undefined", "gdb-assert")) {
      Files.copy(Sample.TEXTS.resolve("tools/" + name + ".txt"), nested.resolve(name));
    }
    Files.writeString(logs.resolve("fine.log"), "All tests passed.\n");

    var json = CliRun.of(home, "group", logs, nested, "--format", "json").json();
    assertThat(json.get("groups").valueStream().map(group -> group.get("count").asInt()))
        .containsExactly(3, 1);
    assertThat(json.get("noFailure")).hasSize(1);
    assertThat(CliRun.of(home, "group", logs).out())
        .startsWith("2 bugs in 5 files; 1 with no failure\n\n     3  ");
  }

  @Test
  void joinsAStackWithNamesAndOneWithout() {
    var json =
        CliRun.of(
                home,
                "group",
                "--format",
                "json",
                Sample.TEXTS.resolve("tools/clang15-cold-split-no-symbols.txt"),
                Sample.TEXTS.resolve("tools/clang15-cold-split-segv.txt"))
            .json();
    assertThat(json.get("groups")).hasSize(1);
  }

  @Test
  void doesNotVouchForCrashesThatSayNothing() throws IOException {
    for (String name : List.of("a", "b")) {
      Files.writeString(
          logs.resolve(name),
          "clang: error: unable to execute command: Segmentation fault (core dumped)\n");
    }
    assertThat(CliRun.of(home, "group", logs).out()).contains("too little to be sure");
  }

  @Test
  void aMissingPathIsAnError() {
    CliRun run = CliRun.of(home, "group", logs.resolve("absent"));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("absent: no such file");
  }
}
