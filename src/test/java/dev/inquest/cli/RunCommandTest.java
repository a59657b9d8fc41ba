package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.dump.Causes;
import dev.inquest.dump.Causes.Build;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@EnabledOnOs(OS.LINUX)
class RunCommandTest {
  @TempDir Path home;

  @Test
  void aCrashAndWhatItPrintedAreOneFailureWithVariables() {
    CliRun run =
        CliRun.of(
            home,
            "run",
            "--debugger",
            RealTools.need("gdb"),
            "--variables",
            "--format",
            "json",
            "--",
            Causes.program(Build.GCC),
            "nested");
    assertThat(run.err()).contains("what():  second", "died of SIGABRT");
    JsonNode failures = run.json().get("failures");
    assertThat(failures).hasSize(1);
    assertThat(failures.get(0).get("message").asString()).endsWith("second");
    assertThat(failures.get(0).findValue("variables").toString()).contains("nested");
  }

  @Test
  void aHangIsSnapshotAndCanBeKept() {
    CliRun run =
        CliRun.of(
            home,
            "run",
            "--debugger",
            RealTools.need("lldb", "lldb-19"),
            "--timeout",
            "1",
            "--save",
            "--",
            Causes.program(Build.LIBCXX),
            "join-cycle");
    assertThat(run.out()).contains("[hang]", "Deadlock: main and borrow wait for each other");
    assertThat(CliRun.of(home, "cases").out()).contains(" hangs in main");
  }

  @Test
  void itRepeatsWithTheSameInputUntilARunFails() {
    Path count = home.resolve("count");
    String script = "read word; echo $word >>$0; test $(wc -l <$0) -lt 3 || kill -SEGV $$";
    CliRun run =
        CliRun.withInput(home, "again\n", "run", "--repeat", "9", "--", "sh", "-c", script, count);
    assertThat(count).hasContent("again\nagain\nagain");
    assertThat(run.err()).contains("Run 3 died of SIGSEGV");
    assertThat(run.out()).containsPattern("Failed on run +3");
  }

  @Test
  void aProgramThatPassesOrIsMissing() {
    assertThat(CliRun.of(home, "run", "--", "true"))
        .isEqualTo(new CliRun(0, "", "inquest: The program passed.\n"));
    CliRun missing = CliRun.of(home, "run", "--", "./no-such-program");
    assertThat(missing.status()).isEqualTo(2);
    assertThat(missing.err()).contains("no such file");
  }
}
