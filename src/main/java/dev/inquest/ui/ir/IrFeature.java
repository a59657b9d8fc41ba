package dev.inquest.ui.ir;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;

public final class IrFeature implements Feature {
  @Override
  public void install(Shell shell) {
    shell
        .panes()
        .add(
            PaneSpec.of(PaneSpec.Id.IR, () -> new IrPane(shell))
                .presentWhen(view -> !IrPane.sources(view).isEmpty()));
  }
}
