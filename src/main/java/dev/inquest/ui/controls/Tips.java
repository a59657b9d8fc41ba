package dev.inquest.ui.controls;

import dev.inquest.report.page.Printable;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/** Tooltips. Each is a window of its own, so it is made only when the pointer comes. */
public final class Tips {
  private static final int LONGEST = 1500;

  private Tips() {}

  public static void on(Node node, String text) {
    on(node, () -> text);
  }

  /** For a node whose content changes. There is no tooltip while the text is empty. */
  public static void on(Node node, Supplier<String> text) {
    node.addEventHandler(
        MouseEvent.MOUSE_ENTERED,
        _ -> {
          var tip = new Tooltip(Printable.clip(text.get(), LONGEST));
          tip.setWrapText(true);
          tip.setMaxWidth(720);
          if (tip.getText().isEmpty()) {
            Tooltip.uninstall(node, tip);
          } else {
            Tooltip.install(node, tip);
          }
        });
  }
}
