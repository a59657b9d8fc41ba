package dev.inquest.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Settings;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** The whole window, with folders of its own, for one test. */
public abstract class WindowTestBase extends ApplicationTest {
  @TempDir protected Path home;
  protected Shell shell;

  /** The pages that the window has asked the browser to open. */
  protected final List<URI> browsed = new CopyOnWriteArrayList<>();

  @Override
  public void start(Stage primary) {
    var stage = new Stage();
    shell =
        MainWindow.create(
            stage, new Workspace(Folders.under(home), Settings.DEFAULTS), browsed::add);
    stage.setMaximized(false);
    stage.setX(0);
    stage.setY(0);
    stage.setWidth(1280);
    stage.setHeight(720);
    stage.show();
    shell.opener().start(List.of());
  }

  @AfterEach
  void closeAndCheckForErrors() throws IOException {
    interact(() -> List.copyOf(Window.getWindows()).reversed().forEach(Window::hide));
    Path log = home.resolve("errors.log");
    assertEquals("", Files.exists(log) ? Files.readString(log) : "");
  }

  /** Closes the window, and opens a new one on the same folders. */
  protected void restart() {
    settle();
    interact(
        () -> {
          shell.stage().hide();
          start(shell.stage());
        });
    settle();
  }

  /** Gets a value on the UI thread. */
  protected <T> T ask(Callable<T> question) {
    return WaitForAsyncUtils.waitForAsyncFx(60_000, question);
  }

  protected View view() {
    return ask(() -> shell.session().view());
  }

  /** Waits until a condition, which is tested on the UI thread, holds. */
  protected void await(String what, Callable<Boolean> condition) {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
    Instant lastBusy = Instant.now();
    while (!ask(condition)) {
      lastBusy = shell.tasks().idle() ? lastBusy : Instant.now();
      // With no work running, there is no need to wait for the deadline.
      if (Instant.now().isAfter(deadline) || Instant.now().isAfter(lastBusy.plusSeconds(30))) {
        fail("never happened: " + what);
      }
      sleep(20);
    }
    WaitForAsyncUtils.waitForFxEvents();
  }

  /** Waits for all background work, and for what it draws. */
  protected void settle() {
    WaitForAsyncUtils.waitForFxEvents();
    await("background work ends", shell.tasks()::idle);
  }

  /** Pastes text with the keyboard, and waits for its case. */
  protected void paste(String text) {
    String before = view().caseId();
    interact(() -> Copying.put(text));
    push(KeyCode.SHORTCUT, KeyCode.V);
    await(
        "the case opens",
        () -> shell.session().view().hasCase() && !shell.session().view().caseId().equals(before));
    settle();
  }

  protected void open(Path... files) {
    interact(() -> shell.opener().open(List.of(files)));
    settle();
  }

  protected void run(String action) {
    interact(() -> shell.actions().run(action));
    settle();
  }

  protected String clipboard() {
    return ask(() -> Clipboard.getSystemClipboard().getString());
  }
}
