package dev.inquest.symbols.store;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Unpacks the cabinet of one file that {@code symstore /compress} makes. */
final class Cabinet {
  private static final int MAGIC = 0x4643534d;
  private static final int HAS_RESERVE = 4;
  private static final int STORED = 0;
  private static final int MSZIP = 1;
  private static final int BLOCK = 1 << 15;

  private Cabinet() {}

  static void unpack(Bytes cabinet, long limit, OutputStream out) throws IOException {
    if (cabinet.i32(0) != MAGIC || cabinet.u16(28) != 1) {
      throw new MalformedData("it is not a cabinet of one file");
    }
    var in = new Cursor(cabinet, 36);
    int blockReserve = 0;
    if ((cabinet.u16(30) & HAS_RESERVE) != 0) {
      in.skip(4L + cabinet.u16(36));
      blockReserve = cabinet.u8(39);
    }
    long start = in.u32();
    int blocks = in.u16();
    int method = in.u16() & 15;
    if (method != STORED && method != MSZIP) {
      throw new MalformedData(
          "it is a cabinet packed with LZX; unpack it with expand or cabextract");
    }
    if ((long) blocks * BLOCK > limit) {
      throw new MalformedData("it is larger than the symbol cache");
    }
    in.seek(start);
    byte[] block = new byte[BLOCK];
    int length = 0;
    for (int i = 0; i < blocks; i++) {
      int packedSize = in.skip(4).u16();
      byte[] packed = in.skip(2L + blockReserve).take(packedSize).toArray(0, packedSize);
      if (method == STORED) {
        out.write(packed);
      } else {
        length = inflate(packed, block, length);
        out.write(block, 0, length);
      }
    }
  }

  /** A block is "CK", then a deflate stream that may refer to the block before it. */
  private static int inflate(byte[] packed, byte[] block, int previousLength) {
    try (var inflater = new Inflater(true)) {
      inflater.setDictionary(block, 0, previousLength);
      inflater.setInput(packed, Math.min(2, packed.length), Math.max(packed.length - 2, 0));
      return inflater.inflate(block);
    } catch (DataFormatException _) {
      throw new MalformedData("it is a corrupt cabinet");
    }
  }
}
