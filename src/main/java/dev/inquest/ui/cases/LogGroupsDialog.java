package dev.inquest.ui.cases;

import atlantafx.base.theme.Tweaks;
import dev.inquest.cases.Batch;
import dev.inquest.cases.Bug;
import dev.inquest.report.BatchReport;
import dev.inquest.triage.Headline;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Grouping;
import dev.inquest.workbench.Intake;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A batch of logs by bug. It stays open beside the window, so that one bug after another can be
 * opened.
 */
final class LogGroupsDialog {
  private final Shell shell;
  private final TableView<Bug> bugs = Tables.create("Bugs");
  private final ListView<Path> files = new ListView<>();
  private final Label caption = Labels.line("", "muted");

  static void choose(Shell shell) {
    shell
        .dialogs()
        .chooseFolder("Group a Folder by Bug")
        .ifPresent(folder -> sort(shell, List.of(folder)));
  }

  static void sort(Shell shell, List<Path> paths) {
    Intake intake = Intake.temporary(shell.workspace());
    shell
        .tasks()
        .run(
            "Sorting by bug",
            progress -> Grouping.sort(intake, paths, progress),
            batch -> new LogGroupsDialog(shell).show(batch));
  }

  private LogGroupsDialog(Shell shell) {
    this.shell = shell;
    bugs.setId("bugs");
    bugs.getStyleClass().remove(Tweaks.EDGE_TO_EDGE);
    bugs.setPlaceholder(Labels.wrapped("None of the files holds a failure.", "muted"));
    var count = Tables.column(bugs, "Files", 64, bug -> String.valueOf(bug.files().size()));
    count.setMinWidth(64);
    count.setMaxWidth(80);
    Tables.column(bugs, "Bug", 360, bug -> Headline.of(bug.example()).title());
    Tables.column(bugs, "Message", 440, bug -> Headline.of(bug.example()).message());
    bugs.getSelectionModel().selectedItemProperty().addListener((_, _, bug) -> showFiles(bug));
    files.setId("bug-files");
    files.setAccessibleText("Files with this bug");
    files.setPrefHeight(130);
    files.setMinHeight(130);
    for (var control : List.of(bugs, files)) {
      control.setOnMouseClicked(
          click -> {
            if (click.getClickCount() == 2) {
              openChosen();
            }
          });
      control.setOnKeyPressed(
          key -> {
            if (key.getCode() == KeyCode.ENTER) {
              openChosen();
              key.consume();
            }
          });
    }
  }

  private void show(Batch batch) {
    bugs.getItems().setAll(batch.bugs());
    bugs.getSelectionModel().selectFirst();
    Button open = Buttons.primary(Buttons.text("Open as a Case", null, this::openChosen));
    open.disableProperty().bind(files.getSelectionModel().selectedItemProperty().isNull());
    Button copy =
        Buttons.text(
            "Copy the List",
            Feather.COPY,
            () -> shell.copy(BatchReport.text(batch, true), "the list"));
    var content =
        new VBox(
            8,
            Bars.row(Labels.line(BatchReport.totals(batch), "strong"), Bars.gap(), copy),
            bugs,
            Bars.row(Bars.grow(caption), open),
            files);
    if (!batch.problems().isEmpty()) {
      content.getChildren().add(1, Labels.line(batch.problems().getFirst(), "muted"));
    }
    VBox.setVgrow(bugs, Priority.ALWAYS);
    content.setPrefSize(900, 500);
    var dialog = shell.dialogs().create("Logs by Bug", content, ButtonType.CLOSE);
    dialog.initModality(Modality.NONE);
    dialog.show();
    bugs.requestFocus();
  }

  private void showFiles(@Nullable Bug bug) {
    files.getItems().setAll(bug == null ? List.of() : bug.files());
    files.getSelectionModel().selectFirst();
    caption.setText(
        bug == null
            ? ""
            : bug.certain() ? "Signature: " + bug.example().signature() : BatchReport.UNCERTAIN);
  }

  private void openChosen() {
    shell.opener().open(List.copyOf(files.getSelectionModel().getSelectedItems()));
  }
}
