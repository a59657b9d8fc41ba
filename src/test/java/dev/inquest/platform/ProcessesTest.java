package dev.inquest.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.RealTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class ProcessesTest {
  /** An orphan, a daemon in a session of its own, and a child with no environment, deaf to TERM. */
  private static final String STRAYS =
      """
      (sleep 300 & echo $! >>pids)
      (setsid sleep 300 & echo $! >>pids)
      (env -i /bin/sh -c 'trap "" TERM; echo $$ >>pids; touch ready; exec sleep 300' &)
      until [ -e ready ]; do sleep 0.01; done
      echo started
      """;

  @TempDir Path folder;

  private Launch shell(String line) {
    return Processes.command(Processes.shell(Host.CURRENT, line)).in(folder);
  }

  @Test
  void givesFolderEnvironmentAndInputAndKeepsTheOrderOfOutput() {
    Exit exit =
        shell("echo $A; cat >&2; basename \"$PWD\"; exit 3")
            .with("A", "one")
            .input("two\n")
            .run(Progress.NONE);
    assertThat(exit.output()).isEqualTo("one\ntwo\n" + folder.getFileName() + "\n");
    assertThat(exit.status()).isEqualTo(3);
  }

  @Test
  void tellsCrashesFromKills() {
    assertThat(shell("kill -SEGV $$").run(Progress.NONE).crash(Host.LINUX)).isEqualTo("SIGSEGV");
    Exit killed = shell("kill -KILL $$").run(Progress.NONE);
    assertThat(killed.crash(Host.LINUX)).isNull();
    assertThat(killed.killed(Host.LINUX)).isTrue();
    assertThat(new Exit(138, false, "", false, 0).crash(Host.MAC)).isEqualTo("SIGBUS");
    assertThat(new Exit(0xC0000005, false, "", false, 0).crash(Host.WINDOWS)).contains("ACCESS");
  }

  @Test
  void saysWhyAProgramCannotStart() throws IOException {
    Files.writeString(folder.resolve("plain"), "");
    assertThatThrownBy(() -> Processes.command("./plain").in(folder).run(Progress.NONE))
        .hasMessage("Cannot start ./plain: it is not executable");
    assertThatThrownBy(() -> Processes.command("no-such-program").run(Progress.NONE))
        .hasMessageContaining("not on the PATH");
  }

  @Test
  void findsWindowsProgramsWithoutTheirSuffix() throws IOException {
    Path program = Files.createFile(folder.resolve("opt.exe"));
    assertThat(program.toFile().setExecutable(true)).isTrue();
    assertThat(Processes.find(Host.WINDOWS, "opt", folder, folder.toString())).contains(program);
  }

  @Test
  void theHelperForMacOsBecomesTheProgramInASessionOfItsOwn() {
    RealTools.need("perl");
    var words =
        GuardedSession.inNewSession(
            Host.MAC,
            List.of("sh", "-c", "echo $$ \"$1\"; cut -d' ' -f6 /proc/$$/stat", "-", "a  b"));
    List<String> lines = RealTools.run(folder, words.toArray()).lines().toList();
    assertThat(lines.getFirst()).isEqualTo(lines.getLast() + " a  b");
  }

  @Test
  void capsEndlessOutputAndKeepsTheTimeLimit() {
    Exit exit =
        shell("echo first; yes | head -c 100000; yes")
            .outputLimit(1000)
            .timeLimit(Duration.ofSeconds(1))
            .run(Progress.NONE);
    assertThat(exit.timedOut()).isTrue();
    assertThat(exit.output()).startsWith("first").contains("left out").hasSizeLessThan(1100);
  }

  @Test
  void nothingOutlivesARun() throws IOException {
    assertThat(shell(STRAYS).run(Progress.NONE).output()).isEqualTo("started\n");
    assertThat(survivors()).isEmpty();
  }

  /** Each alone, since one that is noticed brings on the scan that finds all. */
  @ParameterizedTest
  @ValueSource(strings = {"setsid", "env -i"})
  void aStrayThatLeftOnlyTheSessionOrOnlyTheMarkIsEnded(String how) throws IOException {
    shell(
            "(%s /bin/sh -c 'echo $$ >pids; touch ready; exec sleep 300' &); until [ -e ready ]; do sleep 0.01; done"
                .formatted(how))
        .run(Progress.NONE);
    assertThat(survivors()).isEmpty();
  }

  @Test
  void cancellingEndsTheProgram() throws IOException {
    var progress =
        new Progress() {
          @Override
          public void report(String activity, double fraction) {}

          @Override
          public boolean cancelled() {
            return Files.exists(folder.resolve("ready"));
          }
        };
    assertThatThrownBy(() -> shell("echo $$ >pids; touch ready; exec sleep 300").run(progress))
        .isInstanceOf(CancellationException.class);
    assertThat(survivors()).isEmpty();
  }

  @Test
  void nothingOutlivesAKillOfInquest() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process victim =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Victim.class.getName())
            .directory(folder.toFile())
            .start();
    assertThat(victim.inputReader().readLine()).isEqualTo("started");
    assertThat(survivors()).hasSize(3);
    victim.destroyForcibly().waitFor();
    for (int i = 0; i < 600 && !survivors().isEmpty(); i++) {
      TimeUnit.MILLISECONDS.sleep(100);
    }
    assertThat(survivors()).isEmpty();
  }

  /** A zombie has no command line. */
  private List<String> survivors() throws IOException {
    return Files.readAllLines(folder.resolve("pids")).stream()
        .filter(
            pid ->
                ProcessHandle.of(Long.parseLong(pid)).flatMap(p -> p.info().command()).isPresent())
        .toList();
  }

  static final class Victim {
    private Victim() {}

    public static void main(String[] arguments) {
      Processes.command("/bin/sh", "-c", STRAYS + "sleep 300")
          .onOutput(System.out::print)
          .run(Progress.NONE);
    }
  }
}
