package dev.inquest.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.app.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BisectKillTest extends BisectTestBase {
  private static final int KILLS = Integer.getInteger("inquest.kills", 3);

  /** The object is empty for a moment, as a compiler's is, and make would take that for built. */
  private static final String MAKEFILE =
      """
      app: main.o value.o
      \tcc -o $@ $^
      main.o: main.c
      \techo main >>$(LOG); cc -c main.c
      value.o: value.c
      \t: >$@; echo value $$INQUEST_COMMIT >>$(LOG); sleep 0.1; cc -c value.c
      """;

  @Test
  void reachesTheSameAnswerAfterKillsAtRandomMoments() throws Exception {
    List.of("make", "cc").forEach(RealTools::need);
    repository
        .write("Makefile", MAKEFILE)
        .write("main.c", "int value(void);\nint main(void) { return value() >= 11; }\n");
    for (int i = 0; i < 32; i++) {
      repository.write("value.c", "int value(void) { return " + i + "; }\n").commit("Value " + i);
    }
    Path log = file("builds", "");
    var random = new Random(Long.getLong("inquest.seed", 1));
    List<String> arguments = arguments("./app", "--build", "make LOG=" + log, "--no-confirm");
    for (int kill = 0; kill < KILLS; kill++) {
      long builds = builds(log).size();
      Process inquest = start(arguments);
      while (inquest.isAlive() && builds(log).size() == builds) {
        TimeUnit.MILLISECONDS.sleep(5);
      }
      // The first kill falls while the object is empty.
      TimeUnit.MILLISECONDS.sleep(kill == 0 ? 0 : random.nextInt(700));
      inquest.destroyForcibly().waitFor();
      arguments = List.of("bisect", "resume", "last");
    }
    CliRun run = resume();
    assertFinds(run, repository.commits.get(11));
    assertThat(run.json().get("probes").findValuesAsString("verdict")).doesNotContain("skip");
    assertThat(builds(log).size()).isLessThanOrEqualTo(probed(run).size() + KILLS);
    assertThat(Files.readAllLines(log).stream().filter("main"::equals).count())
        .as("full builds")
        .isBetween(2L, KILLS + 1L);
  }

  private static List<String> builds(Path log) throws IOException {
    return Files.readAllLines(log).stream().filter(line -> line.startsWith("value")).toList();
  }

  private Process start(List<String> arguments) throws IOException {
    String java = ProcessHandle.current().info().command().orElseThrow();
    var words =
        new ArrayList<>(
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    words.addAll(arguments);
    var builder =
        new ProcessBuilder(words)
            .redirectErrorStream(true)
            .redirectOutput(temp.resolve("out").toFile());
    builder.environment().put("INQUEST_HOME", home.toString());
    return builder.start();
  }
}
