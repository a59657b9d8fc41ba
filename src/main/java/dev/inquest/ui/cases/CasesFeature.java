package dev.inquest.ui.cases;

import dev.inquest.model.Case;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Action.Menu;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Saved cases in the window. */
public final class CasesFeature implements Feature {
  private @Nullable CaseList list;

  @Override
  public void install(Shell shell) {
    var cases = new SavedCases(shell);
    cases.onListChange(() -> showList(shell, cases));
    var relatives = new SimilarCases(shell, cases);
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.SIMILAR, () -> new SimilarPane(cases, relatives))
                .presentWhen(_ -> !relatives.found().isEmpty())
                .counting(_ -> relatives.found().size()));
    shell.panes().add(PaneSpec.of(PaneSpec.Id.NOTES, () -> new NotesPane(shell, cases)));
    shell.opener().onBatch(paths -> LogGroupsDialog.sort(shell, paths));
    List.of(
            Action.of(
                    "group",
                    Menu.FILE,
                    "Group a Folder by Bug…",
                    () -> LogGroupsDialog.choose(shell))
                .ordered(150)
                .withIcon(Feather.LAYERS),
            onOpenCase(
                    shell,
                    "rename-case",
                    "Rename Case…",
                    open -> cases.rename(open.id(), open.title()))
                .ordered(250)
                .withKeys("F2"),
            onOpenCase(
                    shell,
                    "delete-case",
                    "Delete Case",
                    open -> cases.delete(open.id(), open.title()))
                .ordered(260),
            Action.of("undo-delete", Menu.FILE, "Undo Delete Case", cases::undoDelete).ordered(261),
            Action.of("find-case", Menu.EDIT, "Find a Case", () -> find(shell))
                .ordered(350)
                .withKeys("Shortcut+P"))
        .forEach(shell.actions()::add);
  }

  private static Action onOpenCase(Shell shell, String id, String text, Consumer<Case> work) {
    Runnable run =
        () -> {
          Case open = shell.session().view().current();
          if (open != null) {
            work.accept(open);
          }
        };
    return Action.of(id, Menu.FILE, text, run).enabledWhen(View::hasCase);
  }

  private void showList(Shell shell, SavedCases cases) {
    boolean empty = cases.index().all().isEmpty() && cases.index().problems().isEmpty();
    if (list == null && !empty) {
      list = new CaseList(shell, cases);
    }
    if (list != null) {
      list.search();
    }
    shell.panes().sidebar().set(empty ? null : list);
  }

  private void find(Shell shell) {
    if (list == null || list.getScene() == null) {
      shell.tell("There are no saved cases yet.");
    } else {
      list.focusSearch();
    }
  }
}
