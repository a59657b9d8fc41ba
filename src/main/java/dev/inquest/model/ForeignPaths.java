package dev.inquest.model;

/** Paths from reports. They may be another system's, so they are never given to {@code Path}. */
public final class ForeignPaths {
  private ForeignPaths() {}

  /** What follows the last slash or backslash. */
  public static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
