package dev.inquest.ui.shell;

import dev.inquest.model.Case;
import dev.inquest.ui.controls.Copying;
import dev.inquest.workbench.Grouping;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.IssueBatch;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.ObservableList;
import javafx.scene.input.Clipboard;

/** Brings what the user pastes, drops or opens into the window. */
public final class Opener {
  private final Shell shell;
  private final List<Runnable> emptyStartListeners = new ArrayList<>();

  private final BooleanProperty starting = new SimpleBooleanProperty(true);
  private Consumer<List<Path>> batchSorter = this::openAsCase;
  private Consumer<List<Path>> issueTable = this::openAsCase;

  private Consumer<String> savedCaseOpener = _ -> {};

  Opener(Shell shell) {
    this.shell = shell;
  }

  /** Runs when the window has come up with no file to open. */
  public void onEmptyStart(Runnable listener) {
    emptyStartListeners.add(listener);
  }

  /** Sets the handler for a folder of many crashes. */
  public void onBatch(Consumer<List<Path>> sorter) {
    batchSorter = sorter;
  }

  /** Sets the handler that opens a saved case by its id. */
  public void onSavedCase(Consumer<String> opener) {
    savedCaseOpener = opener;
  }

  void openSaved(String caseId) {
    savedCaseOpener.accept(caseId);
  }

  /** Sets the handler for a folder of issues. */
  public void onIssues(Consumer<List<Path>> table) {
    issueTable = table;
  }

  public void start(List<Path> files) {
    if (files.isEmpty()) {
      emptyStartListeners.forEach(Runnable::run);
    } else {
      open(files);
    }
    ObservableList<Tasks.Job> running = shell.tasks().running();
    Runnable check = () -> starting.set(starting.get() && !running.isEmpty());
    // Deferred, since a task that ends may start another.
    running.addListener((InvalidationListener) _ -> Platform.runLater(check));
    check.run();
  }

  /** Whether the case that the window starts with is still being opened. */
  public ReadOnlyBooleanProperty starting() {
    return starting;
  }

  /** Makes a case of the clipboard's text or files. */
  public void pasteClipboard() {
    Clipboard clipboard = Clipboard.getSystemClipboard();
    if (clipboard.hasFiles()) {
      open(clipboard.getFiles().stream().map(File::toPath).toList());
    } else {
      paste(Copying.text());
    }
  }

  public void paste(String text) {
    if (!isEmpty(text)) {
      var intake = new Intake(offline());
      shell
          .tasks()
          .run(
              "Reading",
              progress -> shell.session().prepared(intake.paste(text, progress)),
              shell.session()::showNew);
    }
  }

  /** Adds the clipboard's text to the open case, as when a thread has had another reply. */
  public void pasteIntoCase() {
    Case current = shell.session().view().current();
    String text = Copying.text();
    if (current != null && !isEmpty(text)) {
      var intake = new Intake(offline());
      grow(current, (start, progress) -> intake.addText(start, text, progress));
    }
  }

  /** Makes a case of the files. If they hold only binaries and symbols, they join the open case. */
  public void open(List<Path> paths) {
    Workspace workspace = offline();
    if (!paths.isEmpty()) {
      shell
          .tasks()
          .run(
              "Opening " + paths.getFirst().getFileName(),
              progress ->
                  IssueBatch.holdsIssues(paths)
                      ? issueTable
                      : Grouping.isBatch(workspace, paths, progress)
                          ? batchSorter
                          : (Consumer<List<Path>>) this::openAsCase,
              taker -> taker.accept(paths));
    }
  }

  private void openAsCase(List<Path> paths) {
    Case current = shell.session().view().current();
    var intake = new Intake(offline());
    shell
        .tasks()
        .run(
            "Opening " + paths.getFirst().getFileName(),
            progress -> shell.session().prepared(intake.openOrAdd(current, paths, progress)),
            made -> {
              if (current != null && made.id().equals(current.id())) {
                shell.updates().keep(current, made, now -> add(now, paths), () -> announce(made));
              } else {
                shell.session().showNew(made);
              }
            });
  }

  /** Adds files of any kind to the open case. */
  public void add(List<Path> paths) {
    Case current = shell.session().view().current();
    if (current != null && !paths.isEmpty()) {
      add(current, paths);
    }
  }

  private void add(Case target, List<Path> paths) {
    var intake = new Intake(offline());
    grow(target, (start, progress) -> intake.add(start, paths, progress));
  }

  private void grow(Case target, CaseUpdates.Work work) {
    shell.updates().run("Adding to the case", target, work, (_, grown) -> announce(grown));
  }

  public void open(Sample sample) {
    Workspace workspace = offline();
    shell
        .tasks()
        .run(
            "Opening the sample",
            progress -> shell.session().prepared(sample.open(workspace, progress)),
            shell.session()::showNew);
  }

  /** A slow server must not hold a case back: downloads follow once it is shown. */
  private Workspace offline() {
    Workspace workspace = shell.workspace();
    return new Workspace(workspace.folders(), workspace.settings().withSymbolServers(List.of()));
  }

  private boolean isEmpty(String text) {
    if (text.isBlank()) {
      shell.tell("There is no text to paste. Copy a backtrace, a log or a whole bug thread first.");
    }
    return text.isBlank();
  }

  private void announce(Case grown) {
    // First, so that a listener can replace it, for example to say that the symbols do not match.
    shell.tell("Added to the case");
    shell.session().announceInput(grown);
  }
}
