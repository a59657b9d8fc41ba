package dev.inquest.binary;

/**
 * A named part of a binary.
 *
 * @param address at link time; 0 when it is not loaded
 * @param size in memory
 * @param stored what the file holds of it: nothing, for code in a separate debug file
 */
public record Section(
    String name, long address, long size, boolean code, Bytes stored, Compression compression) {
  public boolean contains(long wanted) {
    return Long.compareUnsigned(wanted - address, size) < 0;
  }

  /** The content. A compressed section is inflated on each call. */
  public Bytes data() {
    return compression == Compression.NONE ? stored : compression.inflate(stored, size);
  }
}
