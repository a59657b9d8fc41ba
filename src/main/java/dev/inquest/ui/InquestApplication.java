package dev.inquest.ui;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import dev.inquest.platform.Settings;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Starts JavaFX and shows the window. */
public class InquestApplication extends Application {
  // Runs beside the toolkit's start, which keeps only one core busy.
  private static final Thread FONTS =
      Thread.ofPlatform().daemon().name("fonts").unstarted(InquestApplication::loadFonts);

  private static void loadFonts() {
    new Text("Inquest").getLayoutBounds();
    Icons.of(Feather.DOWNLOAD).getLayoutBounds();
  }

  /** JavaFX's font caches are not made for two threads at once. */
  @Override
  public void init() throws InterruptedException {
    FONTS.join();
  }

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
    if (damaged != null) {
      shell.dialogs().error(damaged);
    }
    shell.opener().start(getParameters().getRaw().stream().map(Path::of).toList());
    // Only a macOS app bundle is sent files.
    if (Host.CURRENT == Host.MAC && System.getProperty("jpackage.app-path") != null) {
      FinderFiles.listen(getParameters().getRaw(), shell.opener()::open);
    }
    shown(shell);
  }

  /**
   * Reads the samples while the user fetches a crash, so that the first paste finds its patterns
   * compiled.
   */
  void shown(Shell shell) {
    var pause = new PauseTransition(Duration.millis(500));
    pause.setOnFinished(_ -> shell.tasks().latest().run(Sample::rehearse, _ -> {}));
    pause.play();
  }

  static void run(Class<? extends InquestApplication> application, List<Path> files) {
    FONTS.start();
    // JavaFX warns of being on the class path, where it works.
    Logger log = Logger.getLogger("javafx");
    log.setLevel(Level.SEVERE);
    try {
      launch(application, files.stream().map(Path::toString).toArray(String[]::new));
    } finally {
      // A logger forgets its level when it is collected.
      Reference.reachabilityFence(log);
    }
  }

  /** Kept apart, so that asking for a window where there can be none does not load JavaFX. */
  public static final class Launcher {
    private Launcher() {}

    /** Opens the window on some files, and returns when it has been closed. */
    public static void open(List<Path> files) {
      if (!Host.CURRENT.hasDisplay(System.getenv())) {
        throw new UserError(
            "There is no display to open the window on. The command line does the same work: try"
                + " `inquest analyze FILE`, or see `inquest --help`.");
      }
      run(InquestApplication.class, files);
    }
  }
}
