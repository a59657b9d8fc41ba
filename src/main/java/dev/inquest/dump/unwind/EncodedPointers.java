package dev.inquest.dump.unwind;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;

/**
 * The {@code DW_EH_PE} encodings of addresses, from the Linux Standard Base's "DWARF Extensions".
 * The low four bits give the format, and the next three what the value is relative to.
 */
final class EncodedPointers {
  static final int ABSOLUTE = 0;
  static final int FORMAT_ONLY = 0x0f;

  private static final int BASE_ONLY = 0x70;
  private static final int FROM_HERE = 0x10;
  private static final int FROM_SECTION = 0x30;

  private static final int ULEB128 = 1;
  private static final int UDATA2 = 2;
  private static final int UDATA4 = 3;
  private static final int UDATA8 = 4;
  private static final int SLEB128 = 9;
  private static final int SDATA2 = 10;
  private static final int SDATA4 = 11;
  private static final int SDATA8 = 12;

  private EncodedPointers() {}

  /** {@code sectionAddress} is the address of the cursor's position 0. */
  static long read(Cursor in, int encoding, long sectionAddress, int wordSize) {
    long base =
        switch (encoding & BASE_ONLY) {
          case ABSOLUTE -> 0;
          case FROM_HERE -> sectionAddress + in.position();
          case FROM_SECTION -> sectionAddress;
          default -> throw unknown(encoding);
        };
    return base
        + switch (encoding & FORMAT_ONLY) {
          case ABSOLUTE -> in.unsigned(wordSize);
          case ULEB128 -> in.uleb();
          case UDATA2 -> in.u16();
          case UDATA4 -> in.u32();
          case UDATA8, SDATA8 -> in.u64();
          case SLEB128 -> in.sleb();
          case SDATA2 -> (short) in.u16();
          case SDATA4 -> in.i32();
          default -> throw unknown(encoding);
        };
  }

  private static MalformedData unknown(int encoding) {
    return new MalformedData("unknown pointer encoding " + encoding);
  }
}
