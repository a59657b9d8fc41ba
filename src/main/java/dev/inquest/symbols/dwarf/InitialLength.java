package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;

/**
 * The length field that starts a unit or table.
 *
 * @param offsetSize 4, or 8 in 64-bit DWARF
 */
record InitialLength(long end, int offsetSize) {
  private static final long DWARF64 = 0xffffffffL;

  static InitialLength read(Cursor in) {
    long length = in.u32();
    boolean wide = length == DWARF64;
    length = wide ? in.u64() : length;
    if (length < 0 || length > in.remaining()) {
      throw new MalformedData("cut short or corrupt: a DWARF unit runs past its section");
    }
    return new InitialLength(in.position() + length, wide ? 8 : 4);
  }
}
