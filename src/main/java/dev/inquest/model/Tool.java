package dev.inquest.model;

import org.jspecify.annotations.Nullable;

/**
 * The program that failed.
 *
 * @param name its family, without version or {@code .exe}: {@code clang}, {@code lld}, {@code
 *     rustc}
 */
public record Tool(
    String name, @Nullable String version, @Nullable String commit, @Nullable String target) {
  public static Tool named(String name) {
    return new Tool(name, null, null, null);
  }

  /** {@code clang 19.1.7}. */
  public String nameAndVersion() {
    return version == null ? name : name + " " + version;
  }

  /** Clippy is rustc with more lints, and reports its crashes in the same words. */
  public boolean isRustc() {
    return name.equals("rustc") || name.equals("clippy");
  }
}
