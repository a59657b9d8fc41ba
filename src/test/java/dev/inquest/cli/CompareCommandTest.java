package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.triage.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  @TempDir Path home;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(home.resolve(name), text);
  }

  @Test
  void givesTheVerdictTheStacksAndTheOptions() throws IOException {
    Path a = file("a", Failures.text("tools/clang13-cold-split-segv"));
    Path b = file("b", Failures.text("tools/clang15-opt-bisect-other-crash"));
    CliRun text = CliRun.of(home, "compare", a, b);
    assertThat(text.status()).isZero();
    assertThat(text.out())
        .startsWith("Different bugs.")
        .contains(
            "A   DataLayout::getAlignment(…)",
            "=   FPPassManager::runOnFunction(…)",
            "B   -mllvm -opt-bisect-limit=");
    assertThat(
            CliRun.of(home, "compare", a, a, "--format", "json").json().get("verdict").asString())
        .isEqualTo("same");
  }

  @Test
  void comparesTwoCommandsOfOneThread() throws IOException {
    Path thread = file("t", "$ cmake -DA=ON -DB=1 ..\n$ ninja\n$ cmake -DA=OFF -DB=1 ..\n");
    assertThat(CliRun.of(home, "compare", thread).out())
        .contains("1 of 3 options differs", "A   -DA=ON", "B   -DA=OFF");
    assertThat(CliRun.of(home, "compare", thread, "--commands", "3,1").out())
        .contains("A   -DA=OFF");
    assertThat(CliRun.of(home, "compare", thread, "--commands", "1,4").err())
        .contains("no number 4", "has 3");
  }

  @Test
  void namesTheFileThatHasNothingToCompare() throws IOException {
    CliRun run =
        CliRun.of(
            home, "compare", file("a", Failures.text("tools/gdb-bt")), file("notes", "hello\n"));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("No failure was found in", "notes");
  }
}
