package dev.inquest.ui.compare;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class CompareFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
