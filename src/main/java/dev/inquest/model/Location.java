package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/** A place in a source file, with the path spelled as the report spells it. */
public record Location(String file, @Nullable Integer line, @Nullable Integer column) {
  public String fileName() {
    return ForeignPaths.fileName(file);
  }

  /** {@code Verifier.cpp:6411}. */
  public String brief() {
    return withLine(fileName());
  }

  @Override
  public String toString() {
    return withLine(file);
  }

  /** Visual Studio gives a line and no file. */
  private String withLine(String name) {
    return line == null ? name : name.isEmpty() ? "line " + line : name + ":" + line;
  }
}
