package dev.inquest.archive;

/**
 * How much one archive, with all that is nested in it, may unpack to.
 *
 * @param bytes of everything but dumps
 * @param dumpBytes of dumps, which are mostly zeros and so are far larger when honest
 * @param depth of archives within archives; a compressed tar counts once
 */
public record Limits(long bytes, long dumpBytes, int entries, int depth) {
  public static final Limits DEFAULT = new Limits(4L << 30, 64L << 30, 20_000, 4);
}
