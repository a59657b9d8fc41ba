package dev.inquest.ui.run;

import dev.inquest.binary.Lazy;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.ProgramRun;
import org.kordamp.ikonli.feather.Feather;

/** The dialog that runs a program until it crashes or hangs. */
public final class RunFeature implements Feature {
  @Override
  public void install(Shell shell) {
    // Kept, so that it opens with what was typed last.
    var dialog = new Lazy<>(() -> new RunDialog(shell));
    shell
        .actions()
        .add(
            Action.of(
                    Action.RUN_PROGRAM,
                    Action.Menu.INVESTIGATE,
                    "Run a Program…",
                    () -> dialog.get().show())
                .withIcon(Feather.PLAY_CIRCLE)
                .ordered(199));
  }

  /** Whether the selected failure is reproduced by running a program, and not a compiler. */
  public static boolean suits(View view) {
    return view.current() != null
        && view.failure() != null
        && ProgramRun.suits(view.current(), view.failure());
  }
}
