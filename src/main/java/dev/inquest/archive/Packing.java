package dev.inquest.archive;

import dev.inquest.binary.Bytes;
import java.util.Optional;

/** The archive and compression formats that can be unpacked, each with its magic number. */
public enum Packing {
  ZIP("zip", 0, "PK\3\4"),
  SEVEN_ZIP("7z", 0, "7z\274\257\047\034"),
  TAR("tar", 257, "ustar"),
  GZIP("gzip", 0, "\037\213\010"),
  XZ("xz", 0, "\3757zXZ\0"),
  ZSTD("zstd", 0, "\050\265\057\375"),
  LZ4("lz4", 0, "\004\042\115\030"),
  BZIP2("bzip2", 4, "1AY&SY");

  /** How many leading bytes {@link #of} needs. */
  static final int HEAD = 512;

  private static final int TAR_NAME_END = 99;
  private static final int TAR_MODE_END = 107;

  private final String label;
  private final int offset;
  private final String magic;

  Packing(String label, int offset, String magic) {
    this.label = label;
    this.offset = offset;
    this.magic = magic;
  }

  public static Optional<Packing> of(Bytes content) {
    for (Packing packing : values()) {
      if (packing.matches(content)) {
        return Optional.of(packing);
      }
    }
    return Optional.empty();
  }

  public String label() {
    return label;
  }

  private boolean matches(Bytes content) {
    if (!content.holds(offset, magic)) {
      return false;
    }
    // Prose can have "ustar" there too, but only a header pads its name or mode with zero bytes.
    return this != TAR || content.u8(TAR_NAME_END) == 0 || content.u8(TAR_MODE_END) == 0;
  }
}
