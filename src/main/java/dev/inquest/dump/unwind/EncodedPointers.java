package dev.inquest.dump.unwind;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;

/** The {@code DW_EH_PE} encodings of addresses. */
final class EncodedPointers {
  static final int ABSOLUTE = 0;
  static final int FORMAT_ONLY = 0x0f;

  private static final int FROM_HERE = 0x10;
  private static final int FROM_SECTION = 0x30;

  private EncodedPointers() {}

  /** {@code sectionAddress} is the address of the cursor's position 0. */
  static long read(Cursor in, int encoding, long sectionAddress, int wordSize) {
    long base =
        switch (encoding & 0x70) {
          case ABSOLUTE -> 0;
          case FROM_HERE -> sectionAddress + in.position();
          case FROM_SECTION -> sectionAddress;
          default -> throw unknown(encoding);
        };
    return base
        + switch (encoding & FORMAT_ONLY) {
          case 0 -> in.unsigned(wordSize);
          case 1 -> in.uleb();
          case 2 -> in.u16();
          case 3 -> in.u32();
          case 4, 12 -> in.u64();
          case 9 -> in.sleb();
          case 10 -> (short) in.u16();
          case 11 -> in.i32();
          default -> throw unknown(encoding);
        };
  }

  private static MalformedData unknown(int encoding) {
    return new MalformedData("unknown pointer encoding " + encoding);
  }
}
