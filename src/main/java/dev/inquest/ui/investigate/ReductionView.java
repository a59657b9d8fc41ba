package dev.inquest.ui.investigate;

import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Presence;
import dev.inquest.workbench.Investigations;
import javafx.scene.layout.HBox;

/** The input as it shrinks: its size over time, and its text. */
final class ReductionView extends HBox {
  private final SizeChart chart = new SizeChart();
  private final CodeView code = new CodeView("The reduced input");
  private String shown = "";

  ReductionView() {
    super(12);
    code.setId("shrinking");
    code.getStyleClass().add("shrinking");
    code.setMinHeight(110);
    code.setPrefHeight(110);
    chart.setPrefWidth(320);
    chart.setMaxHeight(260);
    getChildren().addAll(Bars.grow(code), chart);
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
