package dev.inquest.ui.shell;

/** A part of the window. Installing must be cheap, as it runs before the first paint. */
public interface Feature {
  void install(Shell shell);
}
