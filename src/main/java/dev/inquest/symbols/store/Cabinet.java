package dev.inquest.symbols.store;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Unpacks the cabinet of one file that {@code symstore /compress} makes. In Microsoft's [MS-CAB], a
 * header is followed by a folder entry, which points to a run of data blocks.
 */
final class Cabinet {
  private static final int MAGIC = 0x4643534d;

  // Offsets in the header. The last two are there only with HAS_RESERVE.
  private static final int FILE_COUNT = 28;
  private static final int FLAGS = 30;
  private static final int HEADER_RESERVE_SIZE = 36;
  private static final int BLOCK_RESERVE_SIZE = 39;

  private static final int HEADER_SIZE = 36;
  private static final int HAS_RESERVE = 4;
  private static final int METHOD_MASK = 0xf;
  private static final int STORED = 0;
  private static final int MSZIP = 1;
  private static final int BLOCK = 1 << 15;

  private Cabinet() {}

  static void unpack(Bytes cabinet, long limit, OutputStream out) throws IOException {
    if (cabinet.i32(0) != MAGIC || cabinet.u16(FILE_COUNT) != 1) {
      throw new MalformedData("it is not a cabinet of one file");
    }
    var in = new Cursor(cabinet, HEADER_SIZE);
    int blockReserve = 0;
    if ((cabinet.u16(FLAGS) & HAS_RESERVE) != 0) {
      in.skip(4L + cabinet.u16(HEADER_RESERVE_SIZE));
      blockReserve = cabinet.u8(BLOCK_RESERVE_SIZE);
    }
    long start = in.u32();
    int blocks = in.u16();
    int method = in.u16() & METHOD_MASK;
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
      in.skip(4); // The checksum.
      int packedSize = in.u16();
      in.skip(2L + blockReserve); // The unpacked size.
      byte[] packed = in.take(packedSize).toArray(0, packedSize);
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
