package dev.inquest.ui.help;

import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Shell;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import javafx.scene.Scene;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;

/** Finds any action by some words of its name, and does it. */
final class CommandPalette {
  static final String ID = "palette";
  private static final double WIDTH = 560;

  private final Shell shell;
  private final Popup popup = new Popup();
  private final TextField query = new TextField();
  private final ListView<Action> list = new ListView<>();

  CommandPalette(Shell shell) {
    this.shell = shell;
    query.setId("palette-query");
    query.setPromptText("Type a command");
    query.setAccessibleText("Command");
    query.textProperty().subscribe(this::filter);
    query.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    list.setAccessibleText("Commands");
    list.setPrefHeight(320);
    list.setFocusTraversable(false);
    list.setPlaceholder(Labels.line("No command by that name can be used now", "muted"));
    list.setCellFactory(_ -> new Cell());
    list.setOnMouseClicked(_ -> runSelected());
    var box = new VBox(query, list);
    box.getStyleClass().addAll("palette", "padded");
    box.setPrefWidth(WIDTH);
    popup.getContent().add(box);
    popup.setAutoHide(true);
  }

  static String title(Action action) {
    return action.menu().label().replace("_", "") + ": " + action.text();
  }

  void open() {
    Scene scene = shell.stage().getScene();
    var corner = scene.getRoot().localToScreen((scene.getWidth() - WIDTH) / 2, 60);
    popup.show(shell.stage(), corner.getX(), corner.getY());
    query.requestFocus();
  }

  private void filter(String typed) {
    String wanted = typed.strip().toLowerCase(Locale.ROOT);
    list.getItems()
        .setAll(
            shell.actions().all().stream()
                .filter(action -> shell.actions().enabled(action.id()) && !action.id().equals(ID))
                .filter(
                    action ->
                        Arrays.stream(wanted.split(" +"))
                            .allMatch(title(action).toLowerCase(Locale.ROOT)::contains))
                .sorted(
                    Comparator.comparing(
                        action -> !action.text().toLowerCase(Locale.ROOT).startsWith(wanted)))
                .toList());
    list.getSelectionModel().selectFirst();
  }

  private void onKey(KeyEvent event) {
    switch (event.getCode()) {
      case DOWN -> list.getSelectionModel().selectNext();
      case UP -> list.getSelectionModel().selectPrevious();
      case ENTER -> runSelected();
      case ESCAPE -> popup.hide();
      default -> {
        return;
      }
    }
    list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 6));
    event.consume();
  }

  private void runSelected() {
    Action action = list.getSelectionModel().getSelectedItem();
    if (action != null) {
      popup.hide();
      shell.actions().run(action.id());
    }
  }

  private static final class Cell extends ListCell<Action> {
    @Override
    protected void updateItem(@Nullable Action action, boolean empty) {
      super.updateItem(action, empty);
      KeyCombination keys = action == null ? null : action.keys();
      setGraphic(
          action == null
              ? null
              : Bars.row(
                  Bars.grow(Labels.line(title(action))),
                  Labels.line(keys == null ? "" : keys.getDisplayText(), "muted")));
      setAccessibleText(action == null ? null : title(action));
    }
  }
}
