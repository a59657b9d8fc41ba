package dev.inquest.ui;

import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.Folders;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/**
 * Shows every pane of every sample once, while packaging has the JVM record what that loads into a
 * start-up cache.
 */
public final class WindowTraining extends InquestApplication {
  @Override
  void shown(Shell shell) {
    super.shown(shell);
    Thread.setDefaultUncaughtExceptionHandler(
        (_, error) -> {
          System.err.print(ErrorLog.trace(error));
          Runtime.getRuntime().halt(1);
        });
    Deque<Runnable> steps = steps(shell);
    new AnimationTimer() {
      @Override
      public void handle(long now) {
        if (shell.tasks().idle() && !steps.isEmpty()) {
          Platform.runLater(steps.remove());
        }
      }
    }.start();
  }

  private static Deque<Runnable> steps(Shell shell) {
    var steps = new ArrayDeque<Runnable>();
    steps.add(() -> shell.changeSettings(settings -> settings));
    steps.add(() -> Workspace.load(Folders.current()));
    for (Sample sample : Sample.values()) {
      steps.add(() -> shell.opener().open(sample));
      for (PaneSpec.Id pane : PaneSpec.Id.values()) {
        steps.add(() -> shell.actions().run("pane." + pane));
      }
    }
    steps.add(() -> shell.actions().run("settings"));
    steps.add(shell.stage()::close);
    steps.add(Platform::exit);
    return steps;
  }

  /** Returns when the window has closed. */
  public static void open(List<Path> files) {
    run(WindowTraining.class, files);
  }
}
