package dev.inquest.ui.dumps;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Selection;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.ui.source.SourcePane;
import dev.inquest.workbench.Inspection;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

public final class DumpsFeature implements Feature {
  @Override
  public void install(Shell shell) {
    var dumps = new OpenDump(shell);
    SourcePane.install(shell, source -> new SourceAndVariables(shell, dumps, source));
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.MACHINE, () -> new MachinePane(shell, dumps))
                .presentWhen(view -> OpenDump.isIn(view) || hasRegisters(view.failure())));
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.MEMORY, () -> new MemoryPane(shell, dumps))
                .presentWhen(OpenDump::isIn));
    shell
        .actions()
        .add(
            Action.of(
                    VariablesView.READ,
                    Action.Menu.INVESTIGATE,
                    "Read Variables",
                    dumps::wantVariables)
                .ordered(160)
                .enabledWhen(OpenDump::isIn));
    shell
        .actions()
        .add(
            Action.of(
                    VariablesView.OPEN_IN_DEBUGGER,
                    Action.Menu.INVESTIGATE,
                    "Open in Debugger…",
                    () -> showCommand(shell, dumps))
                .ordered(161)
                .enabledWhen(view -> OpenDump.isIn(view) && view.frame() != null));
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.THREADS, () -> new ThreadsPane(shell))
                .presentWhen(DumpsFeature::hasThreads)
                .counting(view -> view.failure() == null ? 0 : view.failure().stacks().size()));
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.FILES, () -> new FilesPane(shell))
                .presentWhen(view -> hasFiles(FilesPane.inputs(view)))
                .counting(view -> FilesPane.inputs(view).size()));
    shell.session().onNewInput(changed -> showWhatWasMade(shell, changed));
  }

  /** The stacks of a sanitizer's report are events, which the frames' list shows by itself. */
  private static boolean hasThreads(View view) {
    Failure failure = view.failure();
    return failure != null
        && failure.kind() != Failure.Kind.SANITIZER
        && failure.stacks().size() > 1;
  }

  private static boolean hasRegisters(@Nullable Failure failure) {
    return failure != null
        && failure.stacks().stream().anyMatch(stack -> !stack.registers().isEmpty());
  }

  private static void showCommand(Shell shell, OpenDump dumps) {
    Selection at = shell.session().view().selection();
    Supplier<Inspection> dump = dumps.current();
    shell
        .tasks()
        .run(
            "Finding the frame in the debugger",
            progress -> dump.get().debuggerCommand(at.stack(), at.frame(), progress),
            command -> {
              var copy = new ButtonType("Copy", ButtonBar.ButtonData.OK_DONE);
              var content =
                  new VBox(
                      8,
                      Labels.wrapped(
                          "Run this in a terminal to have the debugger open the dump at the"
                              + " selected frame."),
                      Labels.selectable(command, "mono"));
              content.setPrefWidth(680);
              Dialog<ButtonType> dialog =
                  shell.dialogs().create("Open in Debugger", content, copy, ButtonType.CLOSE);
              dialog.setOnHidden(
                  _ -> {
                    if (copy.equals(dialog.getResult())) {
                      shell.copy(command, "the command");
                    }
                  });
              dialog.show();
            });
  }

  private static boolean hasFiles(List<Input> inputs) {
    return inputs.size() > 1 || inputs.stream().anyMatch(input -> input.path() != null);
  }

  /** When files gave no failure, or some could not be used, that is the first thing to know. */
  private static void showWhatWasMade(Shell shell, Case changed) {
    boolean unused =
        changed.inputs().stream().anyMatch(input -> input.kind() == Input.Kind.UNKNOWN);
    if (changed.id().equals(shell.session().view().caseId())
        && changed.analysis().findings().isEmpty()) {
      boolean nothingToRead =
          changed.analysis().failures().isEmpty()
              && changed.inputs().stream().noneMatch(input -> input.kind() == Input.Kind.IR);
      if (hasFiles(changed.inputs()) && (unused || nothingToRead)) {
        shell.panes().reveal(PaneSpec.Id.FILES);
      } else if (hasThreads(shell.session().view())) {
        shell.panes().reveal(PaneSpec.Id.THREADS);
      }
    }
  }
}
