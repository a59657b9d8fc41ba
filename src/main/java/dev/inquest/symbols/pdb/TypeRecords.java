package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;

/**
 * The TPI or IPI stream. A record is found by its number, from the nearest entry of a skip list.
 */
final class TypeRecords {
  static final int TYPE_STREAM = 2;
  static final int ID_STREAM = 4;

  // Offsets in the header.
  private static final int HEADER_SIZE = 4;
  private static final int FIRST_INDEX = 8;
  private static final int HASH_STREAM = 20;
  private static final int SKIP_LIST_OFFSET = 40;
  private static final int SKIP_LIST_SIZE = 44;

  /** An entry of the skip list is a record's number and its offset. */
  private static final int ENTRY_SIZE = 8;

  private final MsfStream stream;
  private final long start;
  private final long first;
  private final Bytes index;

  TypeRecords(Msf msf, int number) {
    stream = msf.stream(number);

    start = stream.u32(HEADER_SIZE);
    first = stream.u32(FIRST_INDEX);
    MsfStream hashes = msf.stream(stream.u16(HASH_STREAM));
    index =
        hashes.size() == 0
            ? Bytes.EMPTY
            : hashes.read(stream.u32(SKIP_LIST_OFFSET), stream.u32(SKIP_LIST_SIZE));
  }

  Bytes get(long wanted) {
    if (wanted < first) {
      throw new MalformedData("corrupt: a function's name is a built-in type");
    }
    long near =
        BinarySearch.floor(index.size() / ENTRY_SIZE, i -> index.u32(ENTRY_SIZE * i), wanted);
    long offset = start + (near < 0 ? 0 : index.u32(ENTRY_SIZE * near + Integer.BYTES));
    for (long number = near < 0 ? first : index.u32(ENTRY_SIZE * near); number < wanted; number++) {
      offset += 2L + stream.u16(offset);
    }
    return stream.record(offset);
  }
}
