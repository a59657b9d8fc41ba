package dev.inquest.ui.investigate;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class InvestigateFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
