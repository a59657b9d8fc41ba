package dev.inquest.ui.shell;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Settings;
import dev.inquest.ui.controls.Copying;
import dev.inquest.workbench.Workspace;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** What a {@link Feature} has of the window. Use it only on the UI thread. */
public final class Shell {
  private final Stage stage;
  private final Folders folders;
  private final Consumer<URI> browser;
  private final ObjectProperty<Settings> settings;
  private final ObjectProperty<Notice> notice =
      new SimpleObjectProperty<>(new Notice("", "", null));
  private final Session session = new Session();
  private final Actions actions = new Actions(session);
  private final Panes panes = new Panes(session, actions);
  private final Dialogs dialogs;
  private final Tasks tasks;
  private final CaseUpdates updates;
  private final Opener opener;
  private final List<Runnable> closers = new ArrayList<>();

  /** A line for the status bar, perhaps with one thing to click, such as Undo. */
  public record Notice(String text, String linkText, @Nullable Runnable link) {}

  public Shell(Stage stage, Workspace workspace, Consumer<URI> browser) {
    this.stage = stage;
    this.browser = browser;
    folders = workspace.folders();
    settings = new SimpleObjectProperty<>(workspace.settings());
    dialogs = new Dialogs(stage, folders);
    tasks = new Tasks(dialogs::error);
    updates = new CaseUpdates(session, tasks);
    opener = new Opener(this);
    // A notice is about the case that was open when it was given.
    session.onChange(
        (before, now) -> {
          if (now.differs(before, View::caseId)) {
            tell("");
          }
        });
  }

  public Stage stage() {
    return stage;
  }

  public Session session() {
    return session;
  }

  public Actions actions() {
    return actions;
  }

  public Panes panes() {
    return panes;
  }

  public Dialogs dialogs() {
    return dialogs;
  }

  public Tasks tasks() {
    return tasks;
  }

  public CaseUpdates updates() {
    return updates;
  }

  public Opener opener() {
    return opener;
  }

  /** The folders and settings as they are now; safe to hand to background work. */
  public Workspace workspace() {
    return new Workspace(folders, settings.get());
  }

  public ReadOnlyObjectProperty<Settings> settings() {
    return settings;
  }

  public void changeSettings(UnaryOperator<Settings> change) {
    Settings changed = change.apply(settings.get());
    changed.save(folders);
    settings.set(changed);
  }

  public ReadOnlyObjectProperty<Notice> notice() {
    return notice;
  }

  /** Says in the status bar what has just been done. */
  public void tell(String text) {
    notice.set(new Notice(text, "", null));
  }

  public void tell(String text, String linkText, Runnable link) {
    notice.set(new Notice(text, linkText, link));
  }

  /** The same for work on a case, which the user may have left meanwhile. */
  public void tellAbout(String caseId, String text) {
    if (caseId.equals(session.view().caseId())) {
      tell(text);
    } else {
      tell(text + " in another case", "Open that case", () -> opener.openSaved(caseId));
    }
  }

  /** Puts text on the clipboard, and says "Copied " and {@code what}. */
  public void copy(String text, String what) {
    Copying.put(text);
    tell("Copied " + what);
  }

  public void browse(URI page) {
    browser.accept(page);
  }

  /** Runs when the window closes, after background work has been cancelled. */
  public void onClose(Runnable closer) {
    closers.add(closer);
  }

  public void close() {
    tasks.close();
    closers.forEach(Runnable::run);
  }
}
