package dev.inquest.ui.controls;

import javafx.scene.Node;

/** Controls that come and go, and leave no gap when they have gone. */
public final class Presence {
  private Presence() {}

  public static void set(Node node, boolean present) {
    node.setVisible(present);
    node.setManaged(present);
  }
}
