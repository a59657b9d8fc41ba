package dev.inquest.ui;

import dev.inquest.platform.Host;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Builds menus from the actions. */
final class Menus {
  private record Nested(Action.Menu parent, int order) {}

  private record Entry(int order, MenuItem item) {}

  private static final Map<Action.Menu, Nested> NESTED =
      Map.of(
          Action.Menu.SAMPLES, new Nested(Action.Menu.FILE, 150),
          Action.Menu.EXPORT, new Nested(Action.Menu.FILE, 600),
          Action.Menu.PANES, new Nested(Action.Menu.VIEW, 0),
          Action.Menu.BISECT, new Nested(Action.Menu.INVESTIGATE, 300));

  private Menus() {}

  static MenuBar bar(Shell shell) {
    var bar = new MenuBar();
    bar.setUseSystemMenuBar(true);
    bar.setAccessibleText("Menus");
    for (Action.Menu menu : Action.Menu.values()) {
      if (!NESTED.containsKey(menu)) {
        bar.getMenus().add(menu(shell, menu));
      }
    }
    // On macOS, Alt and a letter is a typed character.
    if (Host.CURRENT != Host.MAC) {
      shell.stage().addEventFilter(KeyEvent.ANY, key -> openByLetter(bar, key));
    }
    return bar;
  }

  /** Left to JavaFX, a quick release of Alt closes the menu that its letter has opened. */
  private static void openByLetter(MenuBar bar, KeyEvent key) {
    for (Menu menu : bar.getMenus()) {
      // Windows reports AltGr as Ctrl and Alt.
      if (key.getEventType() == KeyEvent.KEY_PRESSED
          && key.isAltDown()
          && !key.isControlDown()
          && key.getCode().isLetterKey()
          && menu.getText().contains("_" + key.getCode().getName())) {
        menu.show();
        key.consume();
      } else if (key.getEventType() == KeyEvent.KEY_RELEASED
          && key.getCode() == KeyCode.ALT
          && menu.isShowing()) {
        key.consume();
      }
    }
  }

  private static Menu menu(Shell shell, Action.Menu which) {
    var menu = new Menu(which.label());
    menu.getItems().setAll(items(shell, which, true));
    return menu;
  }

  /** Only the bar's items carry shortcuts, so that a key does its action once. */
  static List<MenuItem> items(Shell shell, Action.Menu which, boolean withKeys) {
    var entries = new ArrayList<Entry>();
    for (Action action : shell.actions().all()) {
      if (action.menu() == which) {
        MenuItem item = Copying.item(action.text(), action.work());
        item.setAccelerator(withKeys ? action.keys() : null);
        follow(shell, view -> item.setDisable(!action.enabled().test(view)));
        entries.add(new Entry(action.order(), item));
      }
    }
    NESTED.forEach(
        (child, place) -> {
          if (place.parent() == which) {
            entries.add(new Entry(place.order(), menu(shell, child)));
          }
        });
    entries.sort((a, b) -> Integer.compare(a.order(), b.order()));
    var items = new ArrayList<MenuItem>();
    for (int i = 0; i < entries.size(); i++) {
      if (i > 0 && entries.get(i).order() / 100 != entries.get(i - 1).order() / 100) {
        items.add(new SeparatorMenuItem());
      }
      items.add(entries.get(i).item());
    }
    return items;
  }

  /** Applies the view now, and after each change. */
  static void follow(Shell shell, Consumer<View> apply) {
    apply.accept(shell.session().view());
    shell.session().onChange((_, now) -> apply.accept(now));
  }
}
