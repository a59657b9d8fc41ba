package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemangleCommandTest {
  @TempDir Path home;

  @Test
  void printsALineForEachName() {
    CliRun run = CliRun.of(home, "demangle", "_Z1fi", "main", "?x@@3HA", "@_Z1gv(ptr)");

    assertThat(run.status()).isZero();
    assertThat(run.out().lines()).containsExactly("f(int)", "main", "int x", "@g()(ptr)");
  }

  @Test
  void shortensMangledAndDemangledNamesAlike() {
    CliRun run =
        CliRun.of(home, "demangle", "_ZN4shop4Till3payEi", "--short", "int shop::Till::pay(int)");

    assertThat(run.out().lines()).containsExactly("Till::pay(…)", "Till::pay(…)");
  }

  @Test
  void filtersStandardInput() {
    assertThat(CliRun.withInput(home, "in _Z1fi\n", "demangle").out()).isEqualTo("in f(int)\n");
    assertThat(CliRun.withInput(home, "in _Z1fi\n", "demangle", "--short", "-").out())
        .isEqualTo("in f(…)\n");
  }

  @Test
  void otherOptionsStillReachTheParser() {
    assertThat(CliRun.of(home, "demangle", "--help").out()).contains("--short");
    assertThat(CliRun.of(home, "demangle", "--long").status()).isEqualTo(2);
  }
}
