package dev.inquest.ui.names;

import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;

/** Adds the Name pane and the Demangle tool. */
public final class NamesFeature implements Feature {
  static final String DEMANGLE = "demangle";

  @Override
  public void install(Shell shell) {
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.NAME, () -> new NamePane(shell)).presentWhen(View::hasFailure));
    shell
        .actions()
        .add(
            Action.of(DEMANGLE, Action.Menu.EDIT, "Demangle…", () -> new DemangleTool(shell).show())
                .withKeys("Shortcut+D"));
  }
}
