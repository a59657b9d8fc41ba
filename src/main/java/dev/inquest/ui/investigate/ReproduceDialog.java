package dev.inquest.ui.investigate;

import dev.inquest.model.Failure;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.Settings;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.CompilerPreview;
import dev.inquest.workbench.CompilerPreviews;
import dev.inquest.workbench.InstalledCompilers;
import dev.inquest.workbench.Lead;
import dev.inquest.workbench.Workspace;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Shows the exact arguments of a command, and each change made to it, before it first runs. */
final class ReproduceDialog {
  private final Shell shell;
  private final List<Space> steps;
  private final CommandForm fields;
  private final Label problem = Labels.wrapped("Looking for compilers…", "problem");
  private final PauseTransition typing = new PauseTransition(Duration.millis(200));
  private final Tasks.Latest previews;
  private final Dialog<ButtonType> dialog;
  private final Node go;
  private final @Nullable Failure crash;
  private DialogValues.@Nullable Shown shown;
  private @Nullable Settings searched;
  private @Nullable InstalledCompilers compilers;

  ReproduceDialog(
      Shell shell,
      List<Space> steps,
      List<Lead> leads,
      @Nullable Failure crash,
      @Nullable DialogValues earlier,
      BiConsumer<DialogValues, CompilerPreview> confirmed) {
    this.shell = shell;
    this.steps = steps;
    this.crash = crash;
    previews = shell.tasks().latest();
    fields = new CommandForm(shell, leads, earlier, steps, this::edited);
    var content = new VBox(6, fields.form, problem);
    VBox.setVgrow(fields.form, Priority.ALWAYS);
    content.setPrefWidth(940);
    Stylesheets.add(content, ReproduceDialog.class, "investigate.css");
    problem.setId("problem");
    var run =
        new ButtonType(
            steps.size() == 1 ? "Start" : SearchNames.title(steps), ButtonBar.ButtonData.OK_DONE);
    dialog = shell.dialogs().create(SearchNames.title(steps), content, run, ButtonType.CANCEL);
    go = dialog.getDialogPane().lookupButton(run);
    go.setId("run-command");
    go.setDisable(true);
    typing.setOnFinished(_ -> preview());
    dialog.setOnHidden(
        _ -> {
          typing.stop();
          previews.cancel();
          if (run.equals(dialog.getResult()) && shown != null && shown.preview() != null) {
            confirmed.accept(fields.values(), shown.preview());
          }
        });
  }

  void show() {
    dialog.show();
    // Left to itself the focus goes to Cancel, and Enter would press that.
    fields.focus(false);
    preview();
  }

  /** Nothing may run until what is shown has caught up with the fields. */
  private void edited() {
    go.setDisable(true);
    previews.cancel();
    typing.playFromStart();
  }

  private void preview() {
    DialogValues values = fields.values();
    Workspace workspace = shell.workspace();
    if (compilers == null || !workspace.settings().equals(searched)) {
      searched = workspace.settings();
      compilers = new InstalledCompilers(workspace, List.of());
    }
    var current = new CompilerPreviews(compilers);
    previews.run(
        _ -> values.show(current, steps, crash),
        preview -> {
          boolean first = shown == null;
          shown = preview;
          fields.show(preview);
          problem.setText(preview.problem());
          go.setDisable(!preview.canStart());
          if (first) {
            fields.focus(preview.canStart());
          }
        });
  }
}
