package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.dump.DumpFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalyzeCommandTest {
  @TempDir Path home;

  @Test
  void standardInputAsJson() {
    CliRun run =
        CliRun.withInput(
            home,
            "thread 'main' panicked at a.rs:2:5:\nboom\n",
            "analyze",
            "-",
            "--format",
            "json");

    assertThat(run.status()).isZero();
    assertThat(run.json().at("/failures/0/message").asString()).isEqualTo("boom");
  }

  @Test
  void dumpWithSymbolsAndSource() throws IOException {
    Path dump = Files.copy(DumpFixtures.SHOP.resolve("shop.dmp"), home.resolve("shop.dmp"));
    Path sources = Files.createDirectory(home.resolve("sources"));
    Files.copy(DumpFixtures.SHOP.resolve("shop.cpp"), sources.resolve("shop.cpp"));
    CliRun run =
        CliRun.of(home, "analyze", dump, "--symbols", DumpFixtures.SHOP, "--repo", sources);

    assertThat(run.out())
        .contains("Access violation on read", "priceOf", ">    14    return item->price;");
  }

  @Test
  void nothingFoundIsSaidAndIsNoError() {
    CliRun run = CliRun.withInput(home, "all is well\n", "analyze", "-");

    assertThat(run.status()).isZero();
    assertThat(run.out()).contains("No failure was found", "sanitizer");
  }

  @Test
  void textThatCannotBeDecodedIsRefusedWithTheCause() {
    CliRun run = CliRun.withInput(home, "Segmentation fault\n".replace("", "\0"), "analyze", "-");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("stdin: Not text", "UTF-8");
  }

  @Test
  void aRunOfZerosHidesNoCrash() {
    for (int zeros : new int[] {2, 4096, 3 << 20}) {
      String log = "starting" + "\0".repeat(zeros) + "Segmentation fault (core dumped)\n";
      assertThat(CliRun.withInput(home, log, "analyze", "-").out()).contains("SIGSEGV");
    }
  }

  @Test
  void missingPathsAreNamed() {
    Path absent = home.resolve("absent");

    for (String option : new String[] {"--full", "--symbols", "--repo"}) {
      CliRun run = CliRun.of(home, "analyze", option, absent, "-");
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains(absent + ": no such");
    }
  }
}
