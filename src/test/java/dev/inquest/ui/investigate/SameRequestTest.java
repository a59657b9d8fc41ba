package dev.inquest.ui.investigate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.cli.CliRun;
import dev.inquest.ui.WindowTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window and the command line, given the same choices, start the same search. */
class SameRequestTest extends WindowTestBase {
  @TempDir Path folder;

  @Test
  void forAReportedCommand() throws IOException {
    RealTools.need("clang-19");
    Path source = Files.writeString(folder.resolve("a.c"), "int main(void) { return 0; }\n");
    Path report =
        Files.writeString(
            folder.resolve("report.txt"), "$ /opt/clang-19 -O2 -DX=1 /elsewhere/a.c\n");
    open(report);
    run("bisect-flags");
    fill("input", source);
    fill("folder", Path.of("").toAbsolutePath());
    fill("jobs", 1);
    fill("hang", 30);
    interact(() -> lookup("#run-program").<CheckBox>query().setSelected(true));
    fill("program-arguments", "one 'two words'");

    assertSamePlan(
        "--yes",
        "--crash",
        report,
        "--input",
        source,
        "--jobs",
        1,
        "--timeout",
        30,
        "--run",
        "--arg",
        "one",
        "--arg",
        "two words");
  }

  @Test
  void forCmake() throws IOException {
    Path cmake = RealTools.need("cmake");
    paste("nothing but words");
    run("bisect-flags");
    fill("command", cmake + " -S " + folder + " -DA=ON");
    fill("folder", Path.of("").toAbsolutePath());
    fill("then", "true");
    fill("hang", 7);

    assertThat(
            assertSamePlan("--then", "true", "--timeout", 7, "--", cmake, "-S", folder, "-DA=ON"))
        .contains("\"probeSeconds\" : 7");
  }

  private String assertSamePlan(Object... options) throws IOException {
    Button go = lookup("#run-command").queryButton();
    await("the command can run", () -> !go.isDisabled());
    interact(go::fire);
    settle();
    Path other = folder.resolve("home");
    CliRun run =
        CliRun.of(
            other, Stream.concat(Stream.of("bisect", "flags"), Arrays.stream(options)).toArray());

    assertThat(plan(other)).as(run.err()).isEqualTo(plan(home));
    return plan(home);
  }

  private void fill(String id, Object text) {
    interact(() -> lookup("#" + id).<TextInputControl>query().setText(text.toString()));
  }

  private static String plan(Path home) throws IOException {
    try (var runs = Files.list(home.resolve("runs"))) {
      // Where in a text a command stood is no part of the request.
      return Files.readString(runs.findAny().orElseThrow().resolve("run.json"))
          .replaceAll(",\\s*\"span\" : \\{[^}]*}", "");
    }
  }
}
