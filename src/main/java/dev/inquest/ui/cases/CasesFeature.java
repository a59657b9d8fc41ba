package dev.inquest.ui.cases;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class CasesFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
