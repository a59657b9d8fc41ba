package dev.inquest.ui.cases;

import dev.inquest.cases.CaseIndex;
import dev.inquest.cases.CaseMerge;
import dev.inquest.model.Case;
import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.UserError;
import dev.inquest.report.page.Printable;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Casebook;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.application.Platform;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** Saves each change to the open case, and opens, renames and deletes cases. */
final class SavedCases {
  private final Shell shell;
  private final Casebook book;
  private final Tasks.Latest saving;
  private final Tasks.Latest opening;
  private final Deque<String> deleted = new ArrayDeque<>();
  private final List<Runnable> lastChanges = new ArrayList<>();
  private Runnable listChanged = () -> {};
  private volatile @Nullable String toRemember;
  private Object listed = List.of();
  private boolean failing;
  private boolean wasBehind;

  private record Outcome(Map<String, Casebook.Edit> foreign, @Nullable UserError error) {}

  SavedCases(Shell shell) {
    this.shell = shell;
    book = new Casebook(shell.workspace().folders());
    saving = shell.tasks().latest();
    opening = shell.tasks().latest();
    shell.session().onChange(this::follow);
    shell
        .session()
        .onClosedCaseUpdate(
            (id, change) -> {
              book.note(id, change);
              save();
            });
    shell.opener().onEmptyStart(this::restoreLast);
    shell.opener().onSavedCase(this::open);
    // Saving also loads the list, which is needed even if the files given at start make no case.
    shell.opener().starting().addListener((_, _, _) -> save());
    // Another instance may have changed the cases while this window had no focus.
    shell
        .stage()
        .focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (focused && wasBehind) {
                save();
              }
              wasBehind |= !focused;
            });
    shell.onClose(this::close);
  }

  Casebook book() {
    return book;
  }

  CaseIndex index() {
    return book.index();
  }

  void onListChange(Runnable listener) {
    listChanged = listener;
  }

  /** Runs before the last save, for what has been typed but not yet handed over. */
  void beforeClosing(Runnable handOver) {
    lastChanges.add(handOver);
  }

  void open(String id) {
    opening.run(_ -> shell.session().prepared(book.open(id)), shell.session()::show);
  }

  void rename(String id, String title) {
    var field = new TextField(title);
    field.setPrefColumnCount(40);
    var dialog =
        shell
            .dialogs()
            .create(
                "Rename Case", new Form().field("Title", field), ButtonType.OK, ButtonType.CANCEL);
    dialog.setOnShown(_ -> Platform.runLater(field::requestFocus));
    dialog.setOnHidden(
        _ -> {
          String chosen = field.getText().strip();
          if (ButtonType.OK.equals(dialog.getResult()) && !chosen.isEmpty()) {
            shell.session().update(id, subject -> subject.withTitle(chosen));
          }
        });
    dialog.show();
  }

  void delete(String id, String title) {
    opening.cancel();
    if (id.equals(shell.session().view().caseId())) {
      lastChanges.forEach(Runnable::run);
      shell.session().close();
    }
    shell
        .tasks()
        .run(
            "Deleting",
            _ -> {
              book.delete(id);
              return id;
            },
            _ -> {
              deleted.push(id);
              shell.tell("Deleted “" + Printable.clip(title, 60) + "”", "Undo", this::undoDelete);
              save();
            });
  }

  void undoDelete() {
    String id = deleted.poll();
    if (id == null) {
      shell.tell("No case has been deleted since Inquest started.");
      return;
    }
    shell
        .tasks()
        .run(
            "Restoring",
            _ -> book.restore(id),
            restored -> {
              shell.session().show(restored);
              shell.tell("Restored the case");
            });
  }

  private void follow(View before, View now) {
    Case old = before.current();
    Case current = now.current();
    boolean other = now.differs(before, View::caseId);
    if (other) {
      toRemember = Objects.requireNonNullElse(now.caseId(), "");
    } else if (Objects.equals(old, current)) {
      return;
    }
    if (current != null) {
      book.note(other || old == null ? current : old, current);
    }
    save();
  }

  private void restoreLast() {
    if (!book.hasLast()) {
      tidy();
      return;
    }
    shell
        .tasks()
        .run(
            "Opening the last case",
            _ -> book.last().map(shell.session()::prepared),
            last -> {
              if (!shell.session().view().hasCase()) {
                last.ifPresent(shell.session()::show);
              }
            })
        .whenOver(this::tidy);
  }

  private void tidy() {
    shell
        .tasks()
        .latest()
        .run(
            _ -> {
              book.tidy();
              return true;
            },
            _ -> save());
  }

  private void save() {
    saving.run(
        _ -> {
          Outcome outcome = write();
          book.index().refresh();
          return outcome;
        },
        this::saved);
  }

  private synchronized Outcome write() {
    try {
      var foreign = book.flush();
      String id = toRemember;
      if (id != null) {
        book.remember(id);
      }
      return new Outcome(foreign, null);
    } catch (UserError e) {
      return new Outcome(Map.of(), e);
    }
  }

  private void saved(Outcome outcome) {
    UserError error = outcome.error();
    if (error != null) {
      shell.tell("Not saved. " + error.getMessage(), "Try Again", this::save);
      if (!failing) {
        shell
            .dialogs()
            .error(
                new UserError(
                    error.getMessage()
                        + "\n\n"
                        + "What was saved before is safe. Your latest changes stay in this window,"
                        + " and are saved as soon as that is possible."));
      }
    } else if (failing) {
      shell.tell("Saved");
    }
    failing = error != null;
    Casebook.Edit foreign =
        outcome.foreign().get(Objects.requireNonNullElse(shell.session().view().caseId(), ""));
    if (foreign != null) {
      shell
          .session()
          .update(
              foreign.after().id(),
              now -> new CaseMerge(foreign.before(), now, foreign.after()).merged());
    }
    var state = List.of(index().all(), index().problems());
    if (!state.equals(listed)) {
      listed = state;
      listChanged.run();
    }
  }

  private void close() {
    lastChanges.forEach(Runnable::run);
    UserError error = write().error();
    if (error != null) {
      ErrorLog.append(shell.workspace().folders(), error);
    }
  }
}
