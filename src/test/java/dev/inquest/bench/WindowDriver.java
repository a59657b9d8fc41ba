package dev.inquest.bench;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inquest.command.Syntax;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Host;
import dev.inquest.ui.MainWindow;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Works the real window from outside its thread, and watches how long that thread stays busy. */
final class WindowDriver implements AutoCloseable {
  private static final long MILLISECOND = 1_000_000;

  // How long the window may stay idle, short of what is awaited, before that counts as a fault.
  private static final long PATIENCE = 20_000 * MILLISECOND;
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  final Shell shell;
  private final AtomicLong longestStall = new AtomicLong();
  private final Thread watcher;

  static void startToolkit() {
    assumeTrue(System.getenv("DISPLAY") != null, "needs a display");
    if (!STARTED.getAndSet(true)) {
      Platform.setImplicitExit(false);
      Platform.startup(() -> {});
    }
  }

  WindowDriver(Path home) {
    startToolkit();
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
                    LockSupport.parkNanos(5 * MILLISECOND);
                  }
                });
    settle();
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
    long start = System.nanoTime();
    long lastBusy = start;
    while (!ask(done::getAsBoolean)) {
      long now = System.nanoTime();
      if (!shell.tasks().idle()) {
        lastBusy = now;
      } else if (now - lastBusy > PATIENCE) {
        throw new IllegalStateException("the window is idle, and shows " + ask(WindowDriver::text));
      }
      // Asking every millisecond would take CPU time from a long search.
      LockSupport.parkNanos(Math.max(MILLISECOND, (now - start) / 200));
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

  void settle() {
    step(() -> {});
  }

  /** Waits until the work has ended and the condition, tested on the UI thread, holds. */
  void await(BooleanSupplier condition) {
    step(() -> {}, () -> shell.tasks().idle() && condition.getAsBoolean());
  }

  /** A user does not act while the last frame is still being painted. Forgets the stalls so far. */
  void rest() {
    LockSupport.parkNanos(100 * MILLISECOND);
    takeLongestStall();
  }

  /** In the newest window that has it, or else null. For the UI thread. */
  static Node find(String selector) {
    return Window.getWindows().reversed().stream()
        .flatMap(window -> Stream.ofNullable(window.getScene().lookup(selector)))
        .findFirst()
        .orElse(null);
  }

  private static List<String> text() {
    return Window.getWindows().getLast().getScene().getRoot().lookupAll(".label").stream()
        .map(label -> label instanceof Labeled labeled ? labeled.getText() : "")
        .toList();
  }

  void open(Path file) {
    step(() -> shell.opener().open(List.of(file)));
  }

  void fill(String selector, String text) {
    CompletableFuture.runAsync(
            () -> ((TextInputControl) find(selector)).setText(text), Platform::runLater)
        .join();
  }

  static String line(List<?> words) {
    return Syntax.of(Host.CURRENT).join(words.stream().map(String::valueOf).toList());
  }

  /** Presses a button as soon as it is enabled. */
  void press(Supplier<Node> button) {
    await(() -> button.get() instanceof Button found && !found.isDisabled());
    step(() -> ((Button) button.get()).fire());
  }

  /** Presses the open dialog's OK button, whatever its label. */
  void confirm() {
    press(
        () -> {
          var pane = (DialogPane) find(".dialog-pane");
          return pane.lookupButton(
              pane.getButtonTypes()
                  .filtered(type -> type.getButtonData() == ButtonData.OK_DONE)
                  .getFirst());
        });
  }

  /** Opens the dialog of a search on a compiler, and types the command into it. */
  void offer(String action, List<?> command) {
    run(action);
    fill("#command", line(command));
  }

  /** Waits for the case's last search to end with one answer. */
  SearchResult found() {
    Supplier<List<SearchResult>> results = () -> shell.session().view().results();
    await(() -> !results.get().isEmpty() && results.get().getLast().outcome() == Outcome.FOUND);
    return ask(results).getLast();
  }

  Path reduce(List<?> command) {
    offer("bisect-input", command);
    confirm();
    return Path.of(found().reduced());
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
    closeDialogs();
    watcher.interrupt();
    CompletableFuture.runAsync(shell.stage()::close, Platform::runLater).join();
  }
}
