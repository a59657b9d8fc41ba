package dev.inquest.ui;

import atlantafx.base.theme.Styles;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.Shell;
import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The main steps of an investigation, from left to right. */
final class MainToolBar extends HBox {
  private final Shell shell;

  MainToolBar(Shell shell, Node search) {
    this.shell = shell;
    getStyleClass().addAll("row", "main-bar");
    button(Action.PASTE, "Paste");
    button(Action.OPEN, "Open");
    getChildren().add(new Separator(Orientation.VERTICAL));
    button(Action.SYMBOLS, "Symbols");
    button(Action.REPRODUCE, "Reproduce");
    button(Action.INVESTIGATE, "Investigate");
    menu(Action.Menu.BISECT, Feather.GIT_COMMIT);
    getChildren().add(new Separator(Orientation.VERTICAL));
    menu(Action.Menu.EXPORT, Feather.SHARE);
    getChildren().add(Bars.gap());
    // These join with the first case, so that the first screen need not style them.
    Menus.follow(
        shell,
        view -> {
          if (view.hasCase() && search.getParent() == null) {
            getChildren().addAll(nameSwitch(), search);
          }
        });
  }

  private void button(String id, String text) {
    shell
        .actions()
        .find(id)
        .ifPresent(
            action -> {
              Button button = Buttons.text(text, action.icon(), action.work());
              button.setId("bar-" + id);
              button.getStyleClass().add(Styles.FLAT);
              Tips.on(
                  button,
                  action.text()
                      + (action.keys() == null ? "" : "  " + action.keys().getDisplayText()));
              Menus.follow(shell, view -> button.setDisable(!action.enabled().test(view)));
              getChildren().add(button);
            });
  }

  private void menu(Action.Menu menu, Ikon icon) {
    List<MenuItem> items = Menus.items(shell, menu, false);
    var button = new MenuButton(menu.label(), Icons.of(icon));
    button.getItems().setAll(items);
    button.getStyleClass().add(Styles.FLAT);
    button.setMinWidth(USE_PREF_SIZE);
    Menus.follow(
        shell,
        view ->
            button.setDisable(
                shell.actions().all().stream()
                    .noneMatch(action -> action.menu() == menu && action.enabled().test(view))));
    getChildren().add(button);
  }

  private Node nameSwitch() {
    var group = new ToggleGroup();
    var box = new HBox();
    box.getStyleClass().add("name-switch");
    for (NameStyle style : NameStyle.values()) {
      var button = new ToggleButton(style.label());
      button.setToggleGroup(group);
      button.setMinWidth(USE_PREF_SIZE);
      button.setAccessibleText(style.label() + " names");
      Tips.on(button, style.label() + " names");
      button
          .getStyleClass()
          .add(
              switch (style) {
                case SHORT -> Styles.LEFT_PILL;
                case FULL -> Styles.CENTER_PILL;
                case MANGLED -> Styles.RIGHT_PILL;
              });
      button.setOnAction(
          _ -> {
            button.setSelected(true);
            shell.session().setNames(style);
          });
      Menus.follow(shell, view -> button.setSelected(view.names() == style));
      box.getChildren().add(button);
    }
    Menus.follow(shell, view -> box.setVisible(view.hasCase()));
    return box;
  }
}
