package dev.inquest.ui.symbols;

import dev.inquest.model.Case;
import dev.inquest.model.Frame;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.Symbolication;
import dev.inquest.workbench.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the search for the open case's symbols in the background. */
final class SymbolSearches {
  private final Shell shell;
  private final Map<String, Tasks.Job> repeats = new HashMap<>();

  SymbolSearches(Shell shell) {
    this.shell = shell;
  }

  /**
   * It takes the place of an earlier one, which may be waiting for a server that has been removed.
   */
  void again() {
    Case current = shell.session().view().current();
    if (current != null) {
      Tasks.Job job = search(current, List.of(), List.of());
      job.whenOver(() -> repeats.remove(current.id(), job));
      Optional.ofNullable(repeats.put(current.id(), job)).ifPresent(Tasks.Job::cancel);
    }
  }

  void add(List<String> paths) {
    Case current = shell.session().view().current();
    if (current != null) {
      search(current, paths, List.of());
    }
  }

  /** Makes these the open case's files and folders. */
  void use(List<String> paths) {
    Case current = shell.session().view().current();
    if (current != null) {
      search(
          current,
          paths,
          current.symbolPaths().stream().filter(path -> !paths.contains(path)).toList());
    }
  }

  private Tasks.Job search(Case target, List<String> added, List<String> removed) {
    Workspace workspace = shell.workspace();
    return shell
        .updates()
        .run(
            "Finding symbols",
            target,
            (start, progress) ->
                Symbolication.withPaths(
                    workspace,
                    start,
                    Stream.concat(start.symbolPaths().stream(), added.stream())
                        .distinct()
                        .filter(path -> !removed.contains(path))
                        .toList(),
                    progress),
            this::announce);
  }

  private void announce(Case start, Case found) {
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
