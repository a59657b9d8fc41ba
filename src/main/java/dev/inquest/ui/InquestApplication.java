package dev.inquest.ui;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Starts JavaFX and shows the window. */
public final class InquestApplication extends Application {
  @Override
  public void start(Stage stage) {
    Folders folders = Folders.current();
    Settings settings = Settings.DEFAULTS;
    UserError damaged = null;
    try {
      settings = Settings.load(folders);
    } catch (UserError e) {
      damaged = e;
    }
    Shell shell =
        MainWindow.create(
            stage,
            new Workspace(folders, settings),
            page -> getHostServices().showDocument(page.toString()));
    Thread.setDefaultUncaughtExceptionHandler(
        (_, error) -> Platform.runLater(() -> shell.dialogs().error(error)));
    stage.show();
    warmUp(shell);
    if (damaged != null) {
      shell.dialogs().error(damaged);
    }
    shell.opener().start(getParameters().getRaw().stream().map(Path::of).toList());
  }

  /**
   * Reads the samples while the user fetches a crash, so that the first paste finds its patterns
   * compiled.
   */
  private static void warmUp(Shell shell) {
    var pause = new PauseTransition(Duration.millis(500));
    pause.setOnFinished(_ -> shell.tasks().latest().run(Sample::rehearse, _ -> {}));
    pause.play();
  }

  /** Kept apart, so that asking for a window where there can be none does not load JavaFX. */
  public static final class Launcher {
    // Held, as a logger forgets its level when it is collected.
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private Launcher() {}

    /** Opens the window on some files, and returns when it has been closed. */
    public static void open(List<Path> files) {
      if (!Host.CURRENT.hasDisplay(System.getenv())) {
        throw new UserError(
            "There is no display to open the window on. The command line does the same work: try"
                + " `inquest analyze FILE`, or see `inquest --help`.");
      }
      // JavaFX warns of being on the class path, where it works.
      JAVAFX_LOG.setLevel(Level.SEVERE);
      Application.launch(
          InquestApplication.class, files.stream().map(Path::toString).toArray(String[]::new));
    }
  }
}
