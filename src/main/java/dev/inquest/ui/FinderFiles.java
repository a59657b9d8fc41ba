package dev.inquest.ui;

import com.sun.glass.ui.Application;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The files that Finder or the Dock gives to the app. macOS sends them as an event, not as
 * arguments, and JavaFX passes that event only to its internal toolkit.
 */
final class FinderFiles extends Application.EventHandler {
  private final Application.EventHandler toolkit;
  private final List<String> arguments;
  private final Consumer<List<Path>> open;

  private FinderFiles(
      Application.EventHandler toolkit, List<String> arguments, Consumer<List<Path>> open) {
    this.toolkit = toolkit;
    this.arguments = arguments;
    this.open = open;
  }

  /** The files that started the app arrive at once. Cocoa repeats the arguments among them. */
  static void listen(List<String> arguments, Consumer<List<Path>> open) {
    Application glass = Application.GetApplication();
    glass.setEventHandler(new FinderFiles(glass.getEventHandler(), arguments, open));
  }

  @Override
  public void handleOpenFilesAction(Application glass, long time, String[] names) {
    List<Path> files =
        Arrays.stream(names).filter(name -> !arguments.contains(name)).map(Path::of).toList();
    if (!files.isEmpty()) {
      open.accept(files);
    }
  }

  @Override
  public void handleQuitAction(Application glass, long time) {
    toolkit.handleQuitAction(glass, time);
  }

  @Override
  public void handlePreferencesChanged(Map<String, Object> preferences) {
    toolkit.handlePreferencesChanged(preferences);
  }
}
