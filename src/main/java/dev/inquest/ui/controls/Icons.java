package dev.inquest.ui.controls;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Icons, from Ikonli's Feather pack. */
public final class Icons {
  private Icons() {}

  /**
   * {@code styles} may hold {@code accent}, {@code success}, {@code warning}, {@code danger} or
   * {@code muted}.
   */
  public static FontIcon of(Ikon icon, String... styles) {
    var node = new FontIcon(icon);
    node.getStyleClass().addAll(styles);
    return node;
  }
}
