package dev.inquest.ui.investigate;

import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Presence;
import dev.inquest.workbench.Investigations;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The input as it shrinks: its size over time, and its text. */
final class ShrinkingView extends VBox {
  private final SizeChart chart = new SizeChart();
  private final CodeView code = new CodeView("The reduced input");
  private String shown = "";

  ShrinkingView() {
    super(6);
    code.setId("shrinking");
    code.getStyleClass().add("shrinking");
    code.setMinSize(0, 150);
    code.setPrefSize(0, 150);
    VBox.setVgrow(code, Priority.ALWAYS);
    getChildren().addAll(chart, code);
    Presence.set(code, false);
  }

  void show(Investigations.Shrinking now) {
    chart.show(now.sizes());
    Presence.set(code, !now.text().isEmpty());
    if (!now.text().equals(shown)) {
      shown = now.text();
      code.show(CodeView.Content.plain(shown.stripTrailing()));
    }
  }
}
