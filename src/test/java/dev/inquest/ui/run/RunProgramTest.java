package dev.inquest.ui.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.debugger.Value;
import dev.inquest.dump.Causes;
import dev.inquest.dump.Causes.Build;
import dev.inquest.triage.Headline;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.shell.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class RunProgramTest extends WindowTestBase {
  @Test
  void runsAProgramGetsItsCrashAndReadsAVariable() throws IOException {
    RealTools.need("gdb");
    Path tree = Files.createDirectories(home.resolve("shop/build")).getParent();
    RealTools.run(tree, RealTools.need("git"), "init", "-q");
    Files.copy(Causes.program(Build.LIBCXX), tree.resolve("build/shop"));
    start("./shop null-field", tree.resolve("build"));
    await("the case opens", () -> shell.session().view().hasFailure());
    settle();
    assertThat(lookup("#headline-title").queryLabeled().getText())
        .isEqualTo("shop crashed in deposit(…)");
    assertThat(ProcessHandle.current().descendants())
        .noneMatch(child -> child.info().command().orElse("").contains("gdb"));

    clickOn("Read Variables");
    settle();
    assertThat(variables()).contains("amount = 42");

    interact(() -> shell.session().selectFrame(0, 0, 1));
    settle();
    clickOn("#expression").write("&account").push(KeyCode.ENTER);
    settle();
    TreeItem<Value> account = ask(() -> tree().getRoot().getChildren().getFirst());
    interact(() -> account.setExpanded(true));
    settle();
    assertThat(ask(() -> account.getChildren().getFirst().getValue().value())).isEqualTo("7");
    interact(() -> tree().getContextMenu().getItems().getLast().fire());
    settle();
    assertThat(ask(() -> lookup("#memory").<CodeView>query().area().getText()))
        .contains("  07 00 00 00", "Ada");
    assertThat(view().frame().variables()).isEmpty();

    clickOn("Bisect Commits…");
    settle();
    assertThat(lookup("#bisect-test").queryTextInputControl().getText())
        .isEqualTo("./build/shop null-field");
    assertThat(lookup("#bisect-repository").queryTextInputControl().getText())
        .isEqualTo(tree.toRealPath().toString());
  }

  @Test
  void showsOutputLiveAndTakesASnapshot() {
    RealTools.need("gdb");
    start("WORD=hello sh -c 'echo $WORD; sleep 600; true'", home);
    await(
        "the output shows",
        () -> lookup("#run-output").<CodeView>query().area().getText().contains("hello"));
    clickOn("#run-snapshot");
    await("the case opens", () -> shell.session().view().hasFailure());
    assertThat(Headline.of(view().failure()).message()).isEqualTo("It waits for a child process");

    // Reproduce is then this dialog, with the same command.
    run(Action.REPRODUCE);
    assertThat(lookup("#run-command").queryTextInputControl().getText())
        .startsWith("WORD=hello sh -c");
  }

  private void start(String command, Path folder) {
    run(Action.RUN_PROGRAM);
    interact(
        () -> {
          lookup("#run-command").queryTextInputControl().setText(command);
          lookup("#run-folder").queryTextInputControl().setText(folder.toString());
        });
    clickOn("#run-start");
  }

  private TreeView<Value> tree() {
    return lookup("#variables").query();
  }

  private List<String> variables() {
    return ask(
        () ->
            tree().getRoot().getChildren().stream()
                .map(item -> item.getValue().name() + " = " + item.getValue().value())
                .toList());
  }
}
