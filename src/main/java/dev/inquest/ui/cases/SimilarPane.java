package dev.inquest.ui.cases;

import atlantafx.base.theme.Tweaks;
import dev.inquest.cases.Relative;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.View;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The other cases with the same bug or a similar stack, each with the reason. */
final class SimilarPane implements Pane {
  private final SavedCases cases;
  private final ListView<Relative> list;

  SimilarPane(SavedCases cases, Relatives relatives) {
    this.cases = cases;
    list = new ListView<>(relatives.found());
    list.setId("similar");
    list.setAccessibleText("Similar cases");
    list.getStyleClass().addAll("findings", "tall-cells", Tweaks.EDGE_TO_EDGE);
    list.setCellFactory(_ -> new Cell());
    list.setPlaceholder(Labels.wrapped("No other case has this bug or a stack like it.", "muted"));
    Copying.offer(
        list,
        () -> {
          Relative chosen = list.getSelectionModel().getSelectedItem();
          return chosen == null ? "" : describe(chosen);
        });
  }

  @Override
  public Node node() {
    return list;
  }

  @Override
  public void show(View before, View now) {
    list.scrollTo(0);
  }

  private static String describe(Relative relative) {
    return relative.summary().title() + "\n" + relative.comparison().reason();
  }

  private final class Cell extends ListCell<Relative> {
    Cell() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Relative relative, boolean empty) {
      super.updateItem(relative, empty);
      setGraphic(relative == null ? null : row(relative));
      setAccessibleText(relative == null ? null : describe(relative));
    }

    private Node row(Relative relative) {
      var summary = relative.summary();
      Label verdict =
          relative.isSameBug()
              ? Labels.chip("Seen before", "warning")
              : Labels.chip(
                  "Stack " + Math.round(relative.comparison().similarity() * 100) + "% alike");
      Label reason = Labels.line(relative.comparison().reason(), "muted");
      Tips.on(reason, reason::getText);
      var text =
          new VBox(
              2,
              Bars.row(
                  verdict,
                  Labels.line(summary.title(), "strong"),
                  Labels.line(
                      (summary.tool() + "  " + CaseCell.when(summary.created())).strip(),
                      "muted",
                      "small")),
              reason);
      return Bars.row(Bars.grow(text), Buttons.text("Open", null, () -> cases.open(summary.id())));
    }
  }
}
