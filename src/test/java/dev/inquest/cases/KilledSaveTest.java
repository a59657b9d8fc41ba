package dev.inquest.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Analysis;
import dev.inquest.model.Case;
import dev.inquest.platform.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process that does nothing but save. {@code -Dkills=200} makes it thorough. */
class KilledSaveTest {
  private static final String ID = "case";

  @Test
  void whatWasSavedSurvivesAKill(@TempDir Path home) throws IOException, InterruptedException {
    var store = new CaseStore(Folders.under(home));
    store.save(numbered(Case.create("", List.of(), Analysis.EMPTY).withId(ID), 0), null);
    var random = new Random(1);
    for (int kill = 0; kill < Integer.getInteger("kills", 3); kill++) {
      Process saver = start(home);
      int saved;
      try (var confirmations = saver.inputReader()) {
        saved = Integer.parseInt(confirmations.readLine());
        Thread.sleep(Duration.ofNanos(random.nextLong(30_000_000)));
        saver.toHandle().destroyForcibly();
        saved = confirmations.lines().mapToInt(Integer::parseInt).max().orElse(saved);
      } finally {
        saver.destroyForcibly().waitFor();
      }
      Case found = store.load(ID);
      assertThat(Integer.parseInt(found.title())).isBetween(saved, saved + 1);
      assertThat(found).isEqualTo(numbered(found, Integer.parseInt(found.title())));
    }
  }

  private static Process start(Path home) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    return new ProcessBuilder(
            java, "-XX:TieredStopAtLevel=1", "-cp", classes, Saver.class.getName(), home.toString())
        .start();
  }

  private static Case numbered(Case subject, int number) {
    return subject.withTitle(String.valueOf(number)).withNotes((number + " ").repeat(20_000));
  }

  static final class Saver {
    static void main(String[] arguments) {
      var store = new CaseStore(Folders.under(Path.of(arguments[0])));
      for (Case current = store.load(ID); !System.out.checkError(); ) {
        current = store.save(numbered(current, Integer.parseInt(current.title()) + 1), current);
        System.out.println(current.title());
      }
    }
  }
}
