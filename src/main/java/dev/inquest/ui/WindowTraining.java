package dev.inquest.ui;

import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.Folders;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.stage.Stage;

/**
 * Shows every pane of every sample once, while packaging has the JVM record what that loads into a
 * start-up cache.
 */
final class WindowTraining extends AnimationTimer {
  private final Shell shell;
  private final Deque<Runnable> steps = new ArrayDeque<>();

  private WindowTraining(Folders folders) {
    var stage = new Stage();
    Workspace workspace = Workspace.load(folders);
    shell = MainWindow.create(stage, workspace, _ -> {});
    stage.show();
    shell.opener().start(List.of());
    shell.changeSettings(settings -> settings);
    steps.add(() -> Workspace.load(folders));
    for (Sample sample : Sample.values()) {
      steps.add(() -> shell.opener().open(sample));
      for (PaneSpec.Id pane : PaneSpec.Id.values()) {
        steps.add(() -> shell.actions().run("pane." + pane));
      }
    }
    steps.add(() -> shell.actions().run("settings"));
    steps.add(stage::close);
    steps.add(() -> System.exit(0));
  }

  public static void main(String[] arguments) {
    Thread.setDefaultUncaughtExceptionHandler(
        (_, error) -> {
          System.err.print(ErrorLog.trace(error));
          Runtime.getRuntime().halt(1);
        });
    Platform.setImplicitExit(false);
    Platform.startup(() -> new WindowTraining(Folders.current()).start());
  }

  @Override
  public void handle(long now) {
    if (shell.tasks().idle()) {
      Platform.runLater(steps.isEmpty() ? () -> {} : steps.remove());
    }
  }
}
