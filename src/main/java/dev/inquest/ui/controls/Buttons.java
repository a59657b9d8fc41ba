package dev.inquest.ui.controls;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ToggleButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Buttons in the window's style, each with a name for screen readers. */
public final class Buttons {
  private Buttons() {}

  public static Button text(String text, @Nullable Ikon icon, Runnable work) {
    var button = new Button(text, icon == null ? null : Icons.of(icon));
    button.setMnemonicParsing(false);
    button.setMinWidth(Button.USE_PREF_SIZE);
    button.setOnAction(_ -> work.run());
    return button;
  }

  /** A button that shows only an icon; its name is its tooltip. */
  public static Button icon(String name, Ikon icon, Runnable work) {
    return named(text("", icon, work), name);
  }

  public static ToggleButton toggle(String name, Ikon icon) {
    return named(new ToggleButton("", Icons.of(icon)), name);
  }

  /** Marks the one button that a pane wants pressed. */
  public static Button primary(Button button) {
    button.getStyleClass().add(Styles.ACCENT);
    return button;
  }

  public static void setPrimary(Button button, boolean primary) {
    if (!primary) {
      button.getStyleClass().remove(Styles.ACCENT);
    } else if (!button.getStyleClass().contains(Styles.ACCENT)) {
      primary(button);
    }
  }

  private static <T extends ButtonBase> T named(T button, String name) {
    button.getStyleClass().addAll(Styles.FLAT, "icon-only");
    button.setAccessibleText(name);
    Tips.on(button, name);
    return button;
  }
}
