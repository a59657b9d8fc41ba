package dev.inquest.ui.investigate;

import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Whether the failure is wrong code, and how the program is then run and judged. */
final class ProgramFields {
  private final CheckBox run = new CheckBox("Run the program, and look for wrong code");
  private final CheckBox unsandboxed = new CheckBox("Run it outside the sandbox");
  private final TextField reference = field("reference", "the same at -O0");
  private final TextField expected = field("expected", "a file");
  private final TextField arguments = field("program-arguments", "none");
  private final TextField input = field("stdin", "a file");
  private final TextField test = field("program-test", "of $INQUEST_PROGRAM");

  ProgramFields(DialogValues.@Nullable Program start, Runnable onEdit) {
    run.setId("run-program");
    if (start != null) {
      run.setSelected(true);
      unsandboxed.setSelected(start.unsandboxed());
      reference.setText(start.reference());
      expected.setText(start.expected());
      arguments.setText(start.arguments());
      input.setText(start.input());
      test.setText(start.test());
    }
    List.of(reference, expected, arguments, input, test)
        .forEach(field -> field.textProperty().addListener((_, _, _) -> onEdit.run()));
    List.of(run, unsandboxed)
        .forEach(box -> box.selectedProperty().addListener((_, _, _) -> onEdit.run()));
  }

  /** Null unless the program is to be run. */
  DialogValues.@Nullable Program typed() {
    return run.isSelected()
        ? new DialogValues.Program(
            reference.getText(),
            expected.getText(),
            arguments.getText(),
            input.getText(),
            test.getText(),
            unsandboxed.isSelected())
        : null;
  }

  void addTo(Form form) {
    var fields = new GridPane(8, 6);
    add(fields, 0, "Right with", reference);
    add(fields, 0, "or expect", expected);
    add(fields, 0, "or a test", test);
    add(fields, 1, "Arguments", arguments);
    add(fields, 1, "Input", input);
    fields.add(unsandboxed, 4, 1, 2, 1);
    fields.visibleProperty().bind(run.selectedProperty());
    fields.managedProperty().bind(run.selectedProperty());
    run.setPadding(new Insets(5, 0, 0, 0));
    form.field("Program", new VBox(6, run, fields));
  }

  private static void add(GridPane grid, int row, String name, TextField field) {
    Label label = Labels.line(name);
    label.setLabelFor(field);
    label.setMinWidth(Region.USE_PREF_SIZE);
    field.setAccessibleText(name);
    grid.addRow(row, label, field);
  }

  private static TextField field(String id, String prompt) {
    var field = new TextField();
    field.setId(id);
    field.setPromptText(prompt);
    GridPane.setHgrow(field, Priority.ALWAYS);
    return field;
  }
}
