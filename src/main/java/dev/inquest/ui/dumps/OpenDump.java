package dev.inquest.ui.dumps;

import dev.inquest.debugger.Debugger;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Inspection;
import dev.inquest.workbench.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/**
 * The selected failure's dump, which the panes share. Its debugger ends when another is selected.
 */
final class OpenDump {
  private final Shell shell;
  private final BooleanProperty variablesWanted = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable Long> address = new SimpleObjectProperty<>();
  private @Nullable Opening opening;
  private Object opened = "";

  /** Opens the dump when background work first needs it. */
  private static final class Opening implements Supplier<Inspection> {
    private final Supplier<Inspection> opener;
    private @Nullable Inspection inspection;
    private boolean closed;

    Opening(Supplier<Inspection> opener) {
      this.opener = opener;
    }

    @Override
    public synchronized Inspection get() {
      if (closed) {
        throw new CancellationException();
      } else if (inspection == null) {
        inspection = opener.get();
      }
      return inspection;
    }

    synchronized void close() {
      closed = true;
      if (inspection != null) {
        inspection.close();
      }
    }
  }

  OpenDump(Shell shell) {
    this.shell = shell;
    shell
        .session()
        .onChange(
            (before, now) -> {
              if (now.differs(before, view -> view.selection().failure())) {
                variablesWanted.set(false);
                address.set(null);
              }
            });
    shell.session().onChange((_, now) -> forgetUnless(now));
    shell.onClose(() -> Optional.ofNullable(opening).ifPresent(Opening::close));
  }

  static boolean isIn(View view) {
    return view.current() != null
        && view.failure() != null
        && Inspection.dumpOf(view.current(), view.failure()).isPresent();
  }

  /** What an inspection depends on. Notes, findings and kept variables change nothing in it. */
  static Object identity(View view) {
    Case current = view.current();
    return current == null
        ? ""
        : List.of(
            current.id(), view.selection().failure(), current.symbolPaths(), current.modules());
  }

  /** For background work to call. */
  Supplier<Inspection> current() {
    View view = shell.session().view();
    forgetUnless(view);
    if (opening == null) {
      Workspace workspace = shell.workspace();
      Case subject = Objects.requireNonNull(view.current());
      Failure failure = Objects.requireNonNull(view.failure());
      opening =
          new Opening(() -> Inspection.open(workspace, subject, failure, Debugger::installed));
      opened = identity(view);
    }
    return opening;
  }

  private void forgetUnless(View view) {
    Opening old = opening;
    if (old != null && !opened.equals(identity(view))) {
      opening = null;
      Thread.ofVirtual().start(old::close);
    }
  }

  /** False until the user has asked, as only then may a debugger start. */
  ReadOnlyBooleanProperty variablesWanted() {
    return variablesWanted;
  }

  void wantVariables() {
    variablesWanted.set(false);
    variablesWanted.set(true);
    shell.panes().reveal(PaneSpec.Id.SOURCE);
  }

  /** What the Memory pane is to show; null for the selected frame's stack. */
  ObjectProperty<@Nullable Long> address() {
    return address;
  }

  void showMemory(long at) {
    address.set(at);
    shell.panes().reveal(PaneSpec.Id.MEMORY);
  }
}
