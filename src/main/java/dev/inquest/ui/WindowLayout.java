package dev.inquest.ui;

import dev.inquest.platform.AtomicFiles;
import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.Folders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.function.DoubleConsumer;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/**
 * Remembers the window's size and dividers. They are saved soon after each change, to survive a
 * kill.
 */
final class WindowLayout {
  private final Folders folders;
  private final Path file;
  private final Properties values = new Properties();
  private final PauseTransition pause = new PauseTransition(Duration.seconds(1));
  private boolean changed;

  WindowLayout(Folders folders) {
    this.folders = folders;
    file = folders.config().resolve("window.properties");
    pause.setOnFinished(_ -> save());
    try {
      if (Files.exists(file)) {
        values.load(new ByteArrayInputStream(Files.readAllBytes(file)));
      }
    } catch (IOException | IllegalArgumentException e) {
      ErrorLog.append(folders, e);
    }
  }

  double get(String key, double otherwise) {
    String value = values.getProperty(key, "");
    return value.matches("-?\\d+\\.\\d+") ? Double.parseDouble(value) : otherwise;
  }

  void set(String key, double value) {
    if (Math.abs(value - get(key, Double.MAX_VALUE)) > 0.001) {
      values.setProperty(key, Double.toString(value));
      changed = true;
      pause.playFromStart();
    }
  }

  void place(Stage stage) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    double width = Math.clamp(get("width", 1440), 640, Math.max(640, screen.getWidth()));
    double height = Math.clamp(get("height", 900), 480, Math.max(480, screen.getHeight()));
    stage.setWidth(width);
    stage.setHeight(height);
    double x = get("x", Double.NaN);
    double y = get("y", Double.NaN);
    // The screen that it was on may be gone.
    if (!Double.isNaN(x + y) && !Screen.getScreensForRectangle(x, y, 200, 50).isEmpty()) {
      stage.setX(x);
      stage.setY(y);
    }
    stage.setMaximized(
        get("maximized", width < screen.getWidth() && height < screen.getHeight() ? 0 : 1) > 0);
    stage.maximizedProperty().addListener((_, _, on) -> set("maximized", on ? 1 : 0));
    track(stage, stage.widthProperty(), value -> set("width", value));
    track(stage, stage.heightProperty(), value -> set("height", value));
    track(stage, stage.xProperty(), value -> set("x", value));
    track(stage, stage.yProperty(), value -> set("y", value));
  }

  private static void track(Stage stage, ObservableValue<Number> property, DoubleConsumer store) {
    property.addListener(
        (_, _, value) -> {
          if (!stage.isMaximized()) {
            store.accept(value.doubleValue());
          }
        });
  }

  void save() {
    pause.stop();
    try {
      if (changed) {
        AtomicFiles.write(file, out -> values.store(out, null));
        changed = false;
      }
    } catch (IOException e) {
      ErrorLog.append(folders, e);
    }
  }
}
