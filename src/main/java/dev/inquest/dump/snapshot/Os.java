package dev.inquest.dump.snapshot;

/** The system that the dumped process ran on. */
public enum Os {
  WINDOWS("Windows"),
  MAC("macOS"),
  LINUX("Linux");

  private final String label;

  Os(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
