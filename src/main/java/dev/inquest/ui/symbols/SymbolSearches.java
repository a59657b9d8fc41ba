package dev.inquest.ui.symbols;

import dev.inquest.model.Case;
import dev.inquest.model.Frame;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Symbolication;
import dev.inquest.workbench.Workspace;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the search for the open case's symbols in the background, one at a time. */
final class SymbolSearches {
  private final Shell shell;
  private Tasks.@Nullable Job running;
  private @Nullable String runningFor;

  SymbolSearches(Shell shell) {
    this.shell = shell;
  }

  void again() {
    add(List.of());
  }

  void add(List<String> paths) {
    Case current = shell.session().view().current();
    if (current != null) {
      use(Stream.concat(current.symbolPaths().stream(), paths.stream()).distinct().toList());
    }
  }

  /** Makes these the open case's files and folders. */
  void use(List<String> paths) {
    Case start = shell.session().view().current();
    if (start == null) {
      return;
    }
    if (running != null && start.id().equals(runningFor)) {
      running.cancel();
    }
    Workspace workspace = shell.workspace();
    runningFor = start.id();
    running =
        shell
            .tasks()
            .run(
                "Finding symbols",
                progress -> Symbolication.withPaths(workspace, start, paths, progress),
                found -> apply(start, found));
  }

  private void apply(Case start, Case found) {
    // Input that came in the meantime was symbolicated as it came, and is not in this result.
    shell
        .session()
        .update(
            found.id(),
            now ->
                now.inputs().equals(start.inputs())
                    ? now.withAnalysis(found.analysis())
                        .withSymbolPaths(found.symbolPaths())
                        .withModules(found.modules())
                    : now);
    long gained = fromSymbols(found) - fromSymbols(start);
    String news =
        gained > 0
            ? "Symbols named " + Plurals.count(gained, "more frame")
            : "No more frames could be named";
    if (found.modules().isEmpty()) {
      shell.tell("Searched the case's files and folders");
    } else {
      shell.tell(news, "Modules", () -> shell.panes().reveal(PaneSpec.Id.MODULES));
    }
  }

  private static long fromSymbols(Case subject) {
    return subject.analysis().failures().stream()
        .flatMap(failure -> failure.stacks().stream())
        .flatMap(stack -> stack.frames().stream())
        .filter(frame -> !frame.inlined() && frame.naming() != Frame.Naming.REPORTED)
        .count();
  }
}
