package dev.inquest.ui.names;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class NamesFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
