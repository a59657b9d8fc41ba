package dev.inquest.ui.controls;

import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.MenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** Copying from lists, tables and trees, which have no text selection of their own. */
public final class Copying {
  private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");

  private Copying() {}

  /** Gives the control the copy shortcut and a context menu, which the caller may add to. */
  public static ContextMenu offer(Control control, Supplier<String> selected) {
    control.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (COPY.match(event)) {
            put(selected.get());
            event.consume();
          }
        });
    var menu = new ContextMenu(item("Copy", () -> put(selected.get())));
    control.setContextMenu(menu);
    return menu;
  }

  public static MenuItem item(String text, Runnable work) {
    var item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> work.run());
    return item;
  }

  public static void put(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  /** What the clipboard holds; empty when that is not text. */
  public static String text() {
    return Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
  }
}
