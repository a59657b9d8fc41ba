package dev.inquest.ui.controls;

import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** A dialog's fields, each with its label at the left. */
public final class Form extends GridPane {
  public Form() {
    getStyleClass().add("form");
    var labels = new ColumnConstraints();
    labels.setMinWidth(Region.USE_PREF_SIZE);
    var fields = new ColumnConstraints();
    fields.setHgrow(Priority.ALWAYS);
    getColumnConstraints().addAll(labels, fields);
  }

  /** Adds a field, named by its label for screen readers too, with any buttons after it. */
  public Form field(String name, Region field, Node... after) {
    Label label = Labels.line(name, "field-label");
    label.setLabelFor(field);
    label.setAlignment(Pos.TOP_LEFT);
    setValignment(label, VPos.TOP);
    field.setAccessibleText(name);
    Region row = field;
    if (after.length > 0) {
      var box = Bars.row(Bars.grow(field));
      box.getChildren().addAll(after);
      row = box;
    }
    addRow(getRowCount(), label, row);
    return this;
  }

  /** Adds a line of explanation under the last field. */
  public Form hint(String text) {
    add(Labels.wrapped(text, "muted", "small"), 1, getRowCount());
    return this;
  }
}
