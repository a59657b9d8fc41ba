package dev.inquest.archive;

/**
 * How much one archive, with all that is nested in it, may unpack to.
 *
 * @param bytes of everything but dumps
 * @param dumpBytes of dumps, which are mostly zeros, so that even a real one unpacks to far more
 * @param depth of archives within archives; a compressed tar counts once
 */
public record Limits(long bytes, long dumpBytes, int entries, int depth) {
  private static final long MIB = 1 << 20;
  private static final int PLAUSIBLE_RATIO = 200;

  /** A small archive may not grow as large, so that a bomb is refused before much is written. */
  public static Limits forArchiveOf(long size) {
    long bytes = Math.clamp(size * PLAUSIBLE_RATIO, 256 * MIB, 4096 * MIB);
    return new Limits(bytes, 65_536 * MIB, 20_000, 4);
  }
}
