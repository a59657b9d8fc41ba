package dev.inquest.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Theme;
import dev.inquest.platform.Host;
import dev.inquest.platform.Settings;
import dev.inquest.ui.shell.Shell;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.scene.Scene;

/**
 * Keeps the theme and fonts as the settings and the system say. Dialogs take theirs from the scene.
 */
final class Appearance {
  private Appearance() {}

  static void follow(Shell shell, Scene scene) {
    InvalidationListener apply = _ -> apply(shell.settings().get(), scene);
    var system = Platform.getPreferences().colorSchemeProperty();
    shell.settings().addListener(apply);
    system.addListener(apply);
    shell.onClose(() -> system.removeListener(apply));
    apply.invalidated(system);
  }

  private static void apply(Settings settings, Scene scene) {
    boolean systemIsDark = Platform.getPreferences().getColorScheme() == ColorScheme.DARK;
    boolean dark =
        settings.theme() == Settings.Theme.DARK
            || (settings.theme() == Settings.Theme.SYSTEM && systemIsDark);
    Theme theme = dark ? new PrimerDark() : new PrimerLight();
    if (!Objects.equals(theme.getUserAgentStylesheetBSS(), Application.getUserAgentStylesheet())) {
      Application.setUserAgentStylesheet(theme.getUserAgentStylesheetBSS());
    }
    String fonts =
        ".root { -fx-font-size: "
            + settings.fontSize()
            + "px; } .mono { -fx-font-family: \""
            + Host.CURRENT.monospaceFont()
            + "\"; }";
    scene
        .getStylesheets()
        .setAll(
            Objects.requireNonNull(Appearance.class.getResource("inquest.css")).toExternalForm(),
            "data:text/css,"
                + URLEncoder.encode(fonts, StandardCharsets.UTF_8).replace("+", "%20"));
  }
}
