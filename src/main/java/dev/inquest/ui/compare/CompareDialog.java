package dev.inquest.ui.compare;

import dev.inquest.command.CommandDiff;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.triage.Comparison;
import dev.inquest.triage.Headline;
import dev.inquest.triage.SideBySide;
import dev.inquest.triage.SideBySide.Pair;
import dev.inquest.triage.SideBySide.Row;
import dev.inquest.triage.StackAlignment;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Intake;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Two failures side by side, under the verdict on whether they are one bug. */
final class CompareDialog {
  private record Choice(String title, Failure failure) {
    @Override
    public String toString() {
      return title;
    }
  }

  private record Result(Comparison comparison, int percentAlike, List<Row> rows) {}

  private final Shell shell;
  private final Tasks.Latest comparing;
  private final ComboBox<Choice> left = new ComboBox<>();
  private final ComboBox<Choice> right = new ComboBox<>();
  private final HBox verdict = Bars.row();
  private final RowTable table = new RowTable();
  private final BorderPane root = new BorderPane();

  private CompareDialog(Shell shell) {
    this.shell = shell;
    comparing = shell.tasks().latest();
    left.setAccessibleText("Left failure");
    right.setAccessibleText("Right failure");
    right.setId("compare-right");
    right.setPromptText("Paste or open another report");
    right.setItems(left.getItems());
    left.valueProperty().addListener((_, _, _) -> compare());
    right.valueProperty().addListener((_, _, _) -> compare());
    verdict.setId("compare-verdict");
    var top =
        new VBox(
            8, Bars.row(Bars.grow(left), Bars.grow(right), pasteButton(), openButton()), verdict);
    top.setStyle("-fx-padding: 0 0 8 0;");
    root.setTop(top);
    root.setCenter(
        new EmptyState(
            "Compare with what?",
            "This case has one failure. Give another report to see whether it is the same bug.",
            Buttons.primary(pasteButton()),
            openButton()));
    root.setPrefSize(1080, 540);
    root.setMinSize(640, 320);
  }

  /** Starts with the selected failure, and the case's next one if it has several. */
  static void open(Shell shell) {
    var dialog = new CompareDialog(shell);
    View view = shell.session().view();
    List<Choice> choices = dialog.offer("", view.analysis().failures());
    int selected = view.selection().failure();
    dialog.left.setValue(choices.get(selected));
    if (choices.size() > 1) {
      dialog.right.setValue(choices.get(selected == 0 ? 1 : 0));
    }
    shell.dialogs().create("Compare Failures", dialog.root, ButtonType.CLOSE).show();
  }

  private Button pasteButton() {
    Button paste =
        Buttons.text(
            "Paste",
            Feather.CLIPBOARD,
            () -> {
              String text = Copying.text();
              Intake intake = Intake.temporary(shell.workspace());
              shell
                  .tasks()
                  .run(
                      "Reading",
                      progress -> intake.paste(text, progress),
                      read -> add("Pasted", read));
            });
    paste.setId("compare-paste");
    return paste;
  }

  private Button openButton() {
    return Buttons.text(
        "Open…",
        Feather.FOLDER,
        () -> {
          List<Path> files = shell.dialogs().chooseFiles("Compare with");
          Intake intake = Intake.temporary(shell.workspace());
          if (!files.isEmpty()) {
            String name = String.valueOf(files.getFirst().getFileName());
            shell
                .tasks()
                .run(
                    "Opening " + name,
                    progress -> intake.open(files, progress),
                    read -> add(name, read));
          }
        });
  }

  private void add(String origin, Case other) {
    List<Choice> added = offer(origin + ": ", other.analysis().failures());
    SideBySide.failures(List.of(left.getValue().failure()), other.analysis().failures())
        .ifPresentOrElse(
            pair -> right.setValue(added.get(other.analysis().failures().indexOf(pair.right()))),
            () ->
                verdict
                    .getChildren()
                    .setAll(
                        Labels.chip("Nothing to compare", "warning"),
                        Labels.line("No failure was found in that text.")));
  }

  private List<Choice> offer(String origin, List<Failure> failures) {
    var choices = new ArrayList<Choice>();
    for (Failure failure : failures) {
      String number = failures.size() > 1 ? (choices.size() + 1) + ". " : "";
      choices.add(new Choice(origin + number + Headline.of(failure).title(), failure));
    }
    left.getItems().addAll(choices);
    return choices;
  }

  private void compare() {
    if (left.getValue() != null && right.getValue() != null) {
      var pair = new Pair<>(left.getValue().failure(), right.getValue().failure());
      NameStyle names = shell.session().view().names();
      comparing.run(_ -> result(pair, names), this::display);
    }
  }

  private static Result result(Pair<Failure> pair, NameStyle names) {
    var rows = new ArrayList<>(SideBySide.facts(pair.left(), pair.right(), names::spell));
    rows.addAll(SideBySide.stacks(pair.left(), pair.right(), names::spell));
    SideBySide.commands(pair)
        .ifPresent(
            both ->
                rows.addAll(
                    SideBySide.options(CommandDiff.of(both.left(), both.right()).differences())));
    return new Result(
        Comparison.of(pair.left(), pair.right()),
        StackAlignment.of(pair.left(), pair.right()).percentAlike(),
        rows);
  }

  private void display(Result result) {
    Comparison comparison = result.comparison();
    String colour =
        switch (comparison.verdict()) {
          case SAME -> "success";
          case DIFFERENT -> "danger";
          case CANNOT_TELL -> "warning";
        };
    verdict
        .getChildren()
        .setAll(
            Labels.chip(comparison.verdict().title(), colour, "strong"),
            Bars.grow(Labels.wrapped(comparison.reason())));
    if (result.percentAlike() > 0) {
      verdict.getChildren().add(Labels.chip("stacks " + result.percentAlike() + "% alike"));
    }
    table.show(result.rows());
    root.setCenter(table.node());
  }
}
