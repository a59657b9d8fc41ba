package dev.inquest.ui.cases;

import atlantafx.base.theme.Tweaks;
import dev.inquest.cases.Relative;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.View;
import javafx.geometry.Pos;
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

  SimilarPane(SavedCases cases, SimilarCases relatives) {
    this.cases = cases;
    list = new ListView<>(relatives.found());
    list.setId("similar");
    list.setAccessibleText("Similar cases");
    list.getStyleClass().addAll("findings", "tall-cells", "two-lines", Tweaks.EDGE_TO_EDGE);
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
    private final Label same = Labels.chip("Seen before", "warning");
    private final Label alike = Labels.chip("");
    private final Label title = Labels.line("", "strong");
    private final Label origin = Labels.line("", "muted", "small");
    private final Label reason = Labels.line("", "muted");

    Cell() {
      setPrefWidth(0);
      Tips.on(reason, reason::getText);
      var text = new VBox(2, Bars.row(same, alike, title, origin), reason);
      text.setAlignment(Pos.CENTER_LEFT);
      setGraphic(
          Bars.row(
              Bars.grow(text),
              Buttons.text("Open", null, () -> cases.open(getItem().summary().id()))));
    }

    @Override
    protected void updateItem(@Nullable Relative relative, boolean empty) {
      super.updateItem(relative, empty);
      getGraphic().setVisible(relative != null);
      setAccessibleText(relative == null ? null : describe(relative));
      if (relative != null) {
        var summary = relative.summary();
        Presence.set(same, relative.isSameBug());
        Presence.set(alike, !relative.isSameBug());
        alike.setText("Stack " + relative.percentAlike() + "% alike");
        title.setText(summary.title());
        origin.setText((summary.tool() + "  " + CaseCell.when(summary.created())).strip());
        reason.setText(relative.comparison().reason());
      }
    }
  }
}
