package dev.inquest.ui.compare;

import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import org.kordamp.ikonli.feather.Feather;

public final class CompareFeature implements Feature {
  @Override
  public void install(Shell shell) {
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.COMMAND, () -> new CommandPane(shell))
                .presentWhen(view -> !view.analysis().commands().isEmpty())
                .counting(
                    view ->
                        view.analysis().commands().size() > 1
                            ? view.analysis().commands().size()
                            : 0));
    shell
        .actions()
        .add(
            Action.of(
                    Action.COMPARE,
                    Action.Menu.INVESTIGATE,
                    "Compare Failures…",
                    () -> CompareDialog.open(shell))
                .ordered(400)
                .withIcon(Feather.COLUMNS)
                .withKeys("Shortcut+Shift+K")
                .enabledWhen(View::hasFailure));
  }
}
