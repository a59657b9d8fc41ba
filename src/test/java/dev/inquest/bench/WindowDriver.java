package dev.inquest.bench;

import dev.inquest.platform.Folders;
import dev.inquest.ui.MainWindow;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Works the real window from outside its thread, and watches how long that thread stays busy. */
final class WindowDriver implements AutoCloseable {
  private static final long MILLISECOND = 1_000_000;

  final Shell shell;
  private final AtomicLong longestStall = new AtomicLong();
  private final Thread watcher;

  WindowDriver(Path home) {
    shell =
        ask(
            () -> {
              var stage = new Stage();
              Shell made = MainWindow.create(stage, Workspace.load(Folders.under(home)), _ -> {});
              stage.setMaximized(false);
              stage.setWidth(1280);
              stage.setHeight(720);
              stage.show();
              made.opener().start(List.of());
              return made;
            });
    watcher =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  while (!Thread.currentThread().isInterrupted()) {
                    long asked = System.nanoTime();
                    longestStall.accumulateAndGet(ask(System::nanoTime) - asked, Math::max);
                    LockSupport.parkNanos(2 * MILLISECOND);
                  }
                });
    step(() -> {});
  }

  static <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, Platform::runLater).join();
  }

  /** Does something on the UI thread, and waits until all that it started is done and laid out. */
  void step(Runnable action) {
    step(action, shell.tasks()::idle);
  }

  void step(Runnable action, BooleanSupplier done) {
    CompletableFuture.runAsync(action, Platform::runLater).join();
    long deadline = System.nanoTime() + 60_000 * MILLISECOND;
    while (!ask(done::getAsBoolean)) {
      if (System.nanoTime() > deadline) {
        throw new IllegalStateException("a step did not end in a minute");
      }
      LockSupport.parkNanos(MILLISECOND);
    }
    var laidOut = new CompletableFuture<Void>();
    Runnable listener = () -> laidOut.complete(null);
    var scene = shell.stage().getScene();
    Platform.runLater(
        () -> {
          scene.addPostLayoutPulseListener(listener);
          Platform.requestNextPulse();
        });
    laidOut.join();
    CompletableFuture.runAsync(
            () -> scene.removePostLayoutPulseListener(listener), Platform::runLater)
        .join();
  }

  void run(String action) {
    step(
        () -> {
          if (!shell.actions().enabled(action)) {
            throw new IllegalStateException(action + " cannot be done now");
          }
          shell.actions().run(action);
        });
  }

  void closeDialogs() {
    step(
        () ->
            Window.getWindows().stream()
                .filter(window -> !window.equals(shell.stage()))
                .toList()
                .forEach(Window::hide));
  }

  /** In milliseconds, since the last call. */
  long takeLongestStall() {
    return longestStall.getAndSet(0) / MILLISECOND;
  }

  @Override
  public void close() {
    watcher.interrupt();
    CompletableFuture.runAsync(shell.stage()::close, Platform::runLater).join();
  }
}
