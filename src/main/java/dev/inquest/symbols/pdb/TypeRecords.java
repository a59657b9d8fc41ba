package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;

/**
 * The TPI or IPI stream: records by number, reached through its index and not by reading them all.
 */
final class TypeRecords {
  private final MsfStream stream;
  private final long start;
  private final long first;
  private final Bytes index;

  TypeRecords(Msf msf, int number) {
    stream = msf.stream(number);
    Bytes header = stream.read(0, 56);
    start = header.u32(4);
    first = header.u32(8);
    MsfStream hashes = msf.stream(header.u16(20));
    index = hashes.size() == 0 ? Bytes.EMPTY : hashes.read(header.u32(40), header.u32(44));
  }

  Bytes get(long wanted) {
    if (wanted < first) {
      throw new MalformedData("corrupt: a function's name is a built-in type");
    }
    long near = BinarySearch.floor(index.size() / 8, i -> index.u32(8 * i), wanted);
    long offset = start + (near < 0 ? 0 : index.u32(8 * near + 4));
    for (long number = near < 0 ? first : index.u32(8 * near); number < wanted; number++) {
      offset += 2L + stream.read(offset, 2).u16(0);
    }
    return stream.record(offset);
  }
}
