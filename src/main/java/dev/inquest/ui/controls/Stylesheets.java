package dev.inquest.ui.controls;

import java.util.Objects;
import javafx.scene.Parent;

/** The styles that a feature keeps beside its classes. */
public final class Stylesheets {
  private Stylesheets() {}

  public static void add(Parent root, Class<?> neighbour, String name) {
    root.getStylesheets()
        .add(Objects.requireNonNull(neighbour.getResource(name), name).toExternalForm());
  }
}
