package dev.inquest.binary;

import org.jspecify.annotations.Nullable;

/**
 * A symbol that a binary defines. Its name is decoded only when asked for.
 *
 * @param size 0 when it has no place in memory
 * @param sized whether the size is stated; otherwise it is an upper bound, and the next symbol may
 *     end it sooner
 * @param file the source file of a local symbol, where the table says it
 */
public record LinkerSymbol(
    Bytes names,
    long nameOffset,
    long address,
    long size,
    boolean sized,
    Scope scope,
    @Nullable String file) {
  public enum Scope {
    LOCAL,
    /** Global within one link, but not exported from the result. */
    HIDDEN,
    GLOBAL
  }

  public String name() {
    return names.cString(nameOffset);
  }
}
