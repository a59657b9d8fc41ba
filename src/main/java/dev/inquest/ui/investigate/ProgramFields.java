package dev.inquest.ui.investigate;

import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Form;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Whether the failure is wrong code, and how the program is then run and judged. */
final class ProgramFields {
  private final CheckBox run = new CheckBox("Run the program, and look for wrong code");
  private final CheckBox unsandboxed = new CheckBox("Without a sandbox");
  private final TextField reference = field("reference", "Right with: the same at -O0");
  private final TextField expected = field("expected", "File of expected output");
  private final TextField arguments = field("program-arguments", "Arguments");
  private final TextField input = field("stdin", "File for standard input");
  private final TextField test = field("program-test", "Or a test of $INQUEST_PROGRAM");

  ProgramFields(Draft.@Nullable Program start, Runnable onEdit) {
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
  Draft.@Nullable Program typed() {
    return run.isSelected()
        ? new Draft.Program(
            reference.getText(),
            expected.getText(),
            arguments.getText(),
            input.getText(),
            test.getText(),
            unsandboxed.isSelected())
        : null;
  }

  void addTo(Form form) {
    var fields =
        new VBox(6, Bars.row(reference, expected, test), Bars.row(arguments, input, unsandboxed));
    fields.disableProperty().bind(run.selectedProperty().not());
    fields.visibleProperty().bind(run.selectedProperty());
    fields.managedProperty().bind(run.selectedProperty());
    run.setPadding(new Insets(5, 0, 0, 0));
    form.field("Program", new VBox(6, run, fields));
  }

  private static TextField field(String id, String prompt) {
    var field = new TextField();
    field.setId(id);
    field.setPromptText(prompt);
    field.setAccessibleText(prompt);
    HBox.setHgrow(field, Priority.ALWAYS);
    return field;
  }
}
