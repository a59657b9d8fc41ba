package dev.inquest.ui.bisect;

import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import org.kordamp.ikonli.feather.Feather;

/** The dialog that starts a search over commits, and the pane that follows it. */
public final class BisectFeature implements Feature {
  @Override
  public void install(Shell shell) {
    var searches = new BisectionLauncher(shell);
    shell
        .actions()
        .add(
            Action.of(Action.BISECT_COMMITS, Action.Menu.BISECT, "Commits…", searches::offer)
                .withIcon(Feather.GIT_COMMIT)
                .withKeys("Shortcut+B")
                .ordered(100));
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.BISECTION, () -> new BisectionPane(shell, searches))
                .presentWhen(
                    view -> searches.of(view) != null || BisectionLauncher.latest(view) != null));
  }
}
