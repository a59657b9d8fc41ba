package dev.inquest.ui.report;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class ReportFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
