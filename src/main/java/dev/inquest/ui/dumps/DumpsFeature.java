package dev.inquest.ui.dumps;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class DumpsFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
