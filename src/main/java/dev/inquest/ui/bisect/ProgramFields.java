package dev.inquest.ui.bisect;

import dev.inquest.command.Syntax;
import dev.inquest.platform.Host;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.workbench.ProgramRequest;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.apache.commons.lang3.StringUtils;

/** How a program that may be miscompiled is run and judged. */
public final class ProgramFields {
  private final CheckBox unsandboxed = new CheckBox("Run it outside the sandbox");
  private final TextField reference = field("reference", "the same at -O0");
  private final TextField expected = field("expected", "a file");
  private final TextField arguments = field("program-arguments", "none");
  private final TextField input = field("stdin", "a file");
  private final TextField test = field("program-test", "a shell command");

  public ProgramFields(Runnable onEdit) {

    List.of(reference, expected, arguments, input, test)
        .forEach(field -> field.textProperty().addListener((_, _, _) -> onEdit.run()));
    unsandboxed.selectedProperty().addListener((_, _, _) -> onEdit.run());
  }

  /** In two rows, for a dialog that has many other fields. */
  public Region compact() {
    var grid = new GridPane(8, 6);
    add(grid, 0, "Reference", reference);
    add(grid, 0, "or output", expected);
    add(grid, 0, "or a test", test);
    add(grid, 1, "Arguments", arguments);
    add(grid, 1, "Stdin", input);
    grid.add(unsandboxed, 4, 1, 2, 1);
    return grid;
  }

  Form form() {
    return new Form()
        .field("Reference", reference)
        .field("or output", expected)
        .field("or a test", test)
        .field("Arguments", arguments)
        .field("Stdin", input)
        .field("Sandbox", unsandboxed);
  }

  /** The fields as they were typed, which may not make a request yet. */
  public record Values(
      String reference,
      String expected,
      String arguments,
      String input,
      String test,
      boolean unsandboxed) {
    static Values of(ProgramRequest request) {
      return new Values(
          Objects.toString(request.reference(), ""),
          Objects.toString(request.expected(), ""),
          DialogFields.line(request.arguments()),
          Objects.toString(request.input(), ""),
          Objects.toString(request.test(), ""),
          request.unsandboxed());
    }

    public ProgramRequest request() {
      return new ProgramRequest(
          StringUtils.stripToNull(reference),
          DialogFields.path(expected),
          Syntax.of(Host.CURRENT).split(arguments),
          DialogFields.path(input),
          StringUtils.stripToNull(test),
          unsandboxed);
    }
  }

  public Values values() {
    return new Values(
        reference.getText(),
        expected.getText(),
        arguments.getText(),
        input.getText(),
        test.getText(),
        unsandboxed.isSelected());
  }

  public void fill(Values values) {
    reference.setText(values.reference());
    expected.setText(values.expected());
    arguments.setText(values.arguments());
    input.setText(values.input());
    test.setText(values.test());
    unsandboxed.setSelected(values.unsandboxed());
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
