package dev.inquest.ui.issue;

import dev.inquest.platform.Sandbox;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Where the system has no sandbox, asks before a stranger's code is compiled. Enter says no. */
final class SandboxQuestion {
  private SandboxQuestion() {}

  /** {@code go} is told whether to do without one, and is not called after a no. */
  static void ask(Shell shell, Consumer<Boolean> go) {
    shell
        .tasks()
        .latest()
        .run(
            _ -> Sandbox.whyNone(),
            why -> why.ifPresentOrElse(reason -> show(shell, reason, go), () -> go.accept(false)));
  }

  static void show(Shell shell, String reason, Consumer<Boolean> go) {
    var content =
        new VBox(
            8,
            Labels.wrapped("There is no sandbox: " + reason, "strong"),
            Labels.wrapped(
                "Without one, the issue's code can read your files while it is compiled. A build"
                    + " script, a macro or a program that is checked for wrong code runs with all"
                    + " your rights. Go on only if you have read the code, or trust its author."));
    content.setPrefWidth(520);
    var run = new ButtonType("Run Without a Sandbox", ButtonBar.ButtonData.OTHER);
    var dialog = shell.dialogs().create("No Sandbox", content, run, ButtonType.CANCEL);
    var runButton = (Button) dialog.getDialogPane().lookupButton(run);
    var cancel = (Button) dialog.getDialogPane().lookupButton(ButtonType.CANCEL);
    runButton.setMinWidth(Region.USE_PREF_SIZE);
    ButtonBar.setButtonUniformSize(runButton, false);
    cancel.setDefaultButton(true);
    dialog.setOnShown(_ -> Platform.runLater(cancel::requestFocus));
    dialog.setOnHidden(
        _ -> {
          if (run.equals(dialog.getResult())) {
            go.accept(true);
          }
        });
    dialog.show();
  }
}
