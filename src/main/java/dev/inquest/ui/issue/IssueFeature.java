package dev.inquest.ui.issue;

import dev.inquest.ui.investigate.SearchLauncher;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;

/** Issues in the window: one in its pane, many in a table, and the compilers fetched for them. */
public final class IssueFeature implements Feature {
  private final SearchLauncher runs;

  public IssueFeature(SearchLauncher runs) {
    this.runs = runs;
  }

  @Override
  public void install(Shell shell) {
    var issues = new IssueController(shell, runs);
    runs.offerFirstTo(issues::takeOver);
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.ISSUE, () -> new IssuePane(shell, issues))
                .presentWhen(issues::isOffered)
                .leadingWhen(issues::leads));
    shell.opener().onIssues(paths -> IssueTableDialog.open(shell, paths));
    List.of(
            Action.of(
                    "reproduce-folder",
                    Action.Menu.INVESTIGATE,
                    "Reproduce a Folder of Issues…",
                    () ->
                        shell
                            .dialogs()
                            .chooseFolder("Choose a folder of issues")
                            .ifPresent(folder -> IssueTableDialog.open(shell, List.of(folder))))
                .ordered(500),
            Action.of(
                    "fetched-compilers",
                    Action.Menu.INVESTIGATE,
                    "Fetched Compilers…",
                    () -> CompilersDialog.open(shell))
                .ordered(510)
                .withIcon(Feather.DOWNLOAD))
        .forEach(shell.actions()::add);
  }
}
