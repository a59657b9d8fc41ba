package dev.inquest.ui.controls;

import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Text areas keep the Tab key for themselves, and so would trap someone who has no mouse. */
public final class TabKey {
  private TabKey() {}

  public static void movesFocusWithin(Node root) {
    root.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.TAB
              && !event.isControlDown()
              && event.getTarget() instanceof Node area
              && (area instanceof TextArea || area instanceof CodeArea)) {
            area.requestFocusTraversal(
                event.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            event.consume();
          }
        });
  }
}
