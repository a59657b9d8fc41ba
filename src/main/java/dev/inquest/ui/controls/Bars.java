package dev.inquest.ui.controls;

import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** Rows of controls. */
public final class Bars {
  private Bars() {}

  /** The strip of controls along the top of a pane. */
  public static HBox top(Node... children) {
    HBox bar = row(children);
    bar.getStyleClass().add("pane-bar");
    return bar;
  }

  public static HBox row(Node... children) {
    var row = new HBox(children);
    row.getStyleClass().add("row");
    row.setAlignment(Pos.CENTER_LEFT);
    return row;
  }

  /** Makes a control take the row's spare width, and give it up first. */
  public static <T extends Region> T grow(T control) {
    control.setMinWidth(0);
    control.setPrefWidth(0);
    control.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(control, Priority.ALWAYS);
    return control;
  }

  public static Region gap() {
    return grow(new Region());
  }
}
