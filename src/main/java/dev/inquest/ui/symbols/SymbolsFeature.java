package dev.inquest.ui.symbols;

import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;

public final class SymbolsFeature implements Feature {
  @Override
  public void install(Shell shell) {}
}
