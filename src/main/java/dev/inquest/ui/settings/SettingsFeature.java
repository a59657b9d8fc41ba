package dev.inquest.ui.settings;

import dev.inquest.platform.Settings;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;
import java.util.stream.Stream;
import javafx.application.Application;
import org.kordamp.ikonli.feather.Feather;

/** The settings dialog, and the quick ways to the theme and font size. */
public final class SettingsFeature implements Feature {
  static final int SMALLEST_FONT = 9;
  static final int LARGEST_FONT = 28;

  @Override
  public void install(Shell shell) {
    var actions = shell.actions();
    actions.add(
        Action.of(
                Action.SETTINGS,
                Action.Menu.FILE,
                "Settings…",
                () -> new SettingsDialog(shell).open())
            .ordered(800)
            .withIcon(Feather.SETTINGS)
            .withKeys("Shortcut+Comma"));
    actions.add(
        Action.of(
                Action.ADD_COMPILERS,
                Action.Menu.INVESTIGATE,
                "Add a Folder of Compilers…",
                () -> addCompilers(shell))
            .ordered(505)
            .withIcon(Feather.FOLDER_PLUS));
    actions.add(
        Action.of("theme", Action.Menu.VIEW, "Switch Light and Dark", () -> switchTheme(shell))
            .ordered(800)
            .withKeys("Shortcut+Shift+T"));
    actions.add(
        Action.of("larger", Action.Menu.VIEW, "Larger Text", () -> grow(shell, 1))
            .ordered(810)
            .withKeys("Shortcut+Equals"));
    actions.add(
        Action.of("smaller", Action.Menu.VIEW, "Smaller Text", () -> grow(shell, -1))
            .ordered(820)
            .withKeys("Shortcut+Minus"));
  }

  private static void addCompilers(Shell shell) {
    shell
        .dialogs()
        .chooseFolder("Add a folder of compilers")
        .ifPresent(
            added ->
                shell.changeSettings(
                    old ->
                        old.withToolchains(
                            Stream.concat(old.toolchains().stream(), Stream.of(added.toString()))
                                .distinct()
                                .toList())));
  }

  private static void switchTheme(Shell shell) {
    boolean dark = Application.getUserAgentStylesheet().contains("dark");
    shell.changeSettings(
        settings -> settings.withTheme(dark ? Settings.Theme.LIGHT : Settings.Theme.DARK));
  }

  private static void grow(Shell shell, int by) {
    shell.changeSettings(
        settings ->
            settings.withFontSize(
                Math.clamp(settings.fontSize() + by, SMALLEST_FONT, LARGEST_FONT)));
  }
}
