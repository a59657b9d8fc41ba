package dev.inquest.ui.controls;

import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** What a pane shows when it has nothing: why, and the buttons for what to do next. */
public final class EmptyState extends ScrollPane {
  public EmptyState(String title, String explanation, Node... buttons) {
    Label text = Labels.wrapped(explanation, "muted");
    text.setMaxWidth(560);
    var box = new VBox(Labels.wrapped(title, "strong"), text);
    if (buttons.length > 0) {
      var row = new FlowPane(8, 6, buttons);
      row.setAlignment(Pos.CENTER);
      box.getChildren().add(row);
    }
    box.getStyleClass().add("empty-state");
    setContent(box);
    setFitToWidth(true);
    setFitToHeight(true);
  }
}
