package dev.inquest.ui.bisect;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class BisectFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
