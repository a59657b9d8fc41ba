package dev.inquest.ui.welcome;

import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Sample;
import javafx.geometry.Pos;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Offers the ways in: paste, drop, open, or a sample. */
public final class WelcomeScreen extends ScrollPane {
  private static final double WIDTH = 780;
  private static final int COLUMNS = 3;

  private final Button paste;

  public WelcomeScreen(Shell shell) {
    paste =
        Buttons.primary(
            shell
                .actions()
                .button(
                    Action.PASTE,
                    "Paste  " + KeyCombination.valueOf("Shortcut+V").getDisplayText()));
    HBox buttons =
        Bars.row(
            paste,
            shell.actions().button(Action.OPEN, "Open Files…"),
            shell.actions().button(Action.RUN_PROGRAM, "Run a Program…"));
    buttons.setAlignment(Pos.CENTER);
    var target =
        new VBox(
            Icons.of(Feather.DOWNLOAD, "accent", "large"),
            Labels.line("Paste or drop an issue or a crash", "headline-title"),
            Labels.wrapped(
                "A whole bug thread, a backtrace or a CI log; a minidump or core; a reproducer, IR,"
                    + " an archive or a folder.\n"
                    + "Nothing is run or sent until you say so.",
                "muted"),
            buttons);
    target.getStyleClass().add("target");
    target.setMaxWidth(WIDTH);
    var content = new VBox(target, Labels.line("Or try a sample", "muted"), samples(shell));
    content.getStyleClass().add("welcome");
    setContent(content);
    setFitToWidth(true);
    setFitToHeight(true);
  }

  @Override
  public void requestFocus() {
    paste.requestFocus();
  }

  private static Node samples(Shell shell) {
    var grid = new GridPane(10, 10);
    grid.setMaxWidth(WIDTH);
    for (int i = 0; i < COLUMNS; i++) {
      var column = new ColumnConstraints();
      column.setPercentWidth(100.0 / COLUMNS);
      grid.getColumnConstraints().add(column);
    }
    for (Sample sample : Sample.values()) {
      Button card = Buttons.text("", null, () -> shell.opener().open(sample));
      var text =
          new VBox(
              2,
              Labels.line(sample.title(), "strong"),
              Labels.wrapped(sample.description(), "muted", "small"));
      // The first is the daily job, and has a row to itself.
      boolean wide = grid.getChildren().isEmpty();
      text.prefWidthProperty().bind(grid.widthProperty().divide(wide ? 1 : COLUMNS).subtract(32));
      card.setGraphic(new Group(text));
      card.setId("sample-" + sample);
      card.setAccessibleText("Sample: " + sample.title());
      card.getStyleClass().add("sample");
      card.setMinWidth(0);
      card.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
      int place = wide ? 0 : grid.getChildren().size() + COLUMNS - 1;
      grid.add(card, place % COLUMNS, place / COLUMNS, wide ? COLUMNS : 1, 1);
    }
    return grid;
  }
}
