package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/** A place in a source file, with the path spelled as the report spells it. */
public record Location(String file, @Nullable Integer line, @Nullable Integer column) {
  public String fileName() {
    return ForeignPaths.fileName(file);
  }

  /** {@code Verifier.cpp:6411}. */
  public String brief() {
    return line == null ? fileName() : fileName() + ":" + line;
  }

  @Override
  public String toString() {
    return line == null ? file : file + ":" + line;
  }
}
