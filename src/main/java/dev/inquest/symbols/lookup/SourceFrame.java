package dev.inquest.symbols.lookup;

import org.jspecify.annotations.Nullable;

/**
 * A function and a place in it.
 *
 * @param name as the file holds it, so often mangled
 * @param line 0 when unknown, as is {@code column}
 */
public record SourceFrame(@Nullable String name, @Nullable String file, int line, int column) {
  public static SourceFrame named(@Nullable String name) {
    return new SourceFrame(name, null, 0, 0);
  }

  public SourceFrame withName(@Nullable String value) {
    return new SourceFrame(value, file, line, column);
  }
}
