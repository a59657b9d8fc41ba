package dev.inquest.ui.controls;

import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.layout.Pane;

/** Where the keyboard goes. */
public final class Focus {
  private Focus() {}

  /** Focuses a node; if that is a mere container, the first control in it. */
  public static void enter(Node node) {
    node.applyCss();
    node.requestFocus();
    if (node instanceof Pane && node.equals(node.getScene().getFocusOwner())) {
      node.requestFocusTraversal(TraversalDirection.NEXT);
    }
  }
}
