package dev.inquest.ui.dumps;

import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.List;

public final class DumpsFeature implements Feature {
  @Override
  public void install(Shell shell) {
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
        && (failure.stacks().size() > 1
            || failure.stacks().stream().anyMatch(stack -> !stack.registers().isEmpty()));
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
