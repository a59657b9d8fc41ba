package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Search;
import org.jspecify.annotations.Nullable;

/** The linker's names, which have addresses but no sizes. */
final class Publics {
  private static final int HEADER = 28;

  record Public(long address, String name) {}

  private final Layout layout;
  private final MsfStream records;
  private final Bytes byAddress;

  Publics(Layout layout, MsfStream index, MsfStream records) {
    this.layout = layout;
    this.records = records;
    if (index.size() == 0) {
      byAddress = Bytes.EMPTY;
    } else {
      Bytes header = index.read(0, HEADER);
      byAddress = index.read(HEADER + header.u32(0), header.u32(4));
    }
  }

  /** The nearest at or before an address. Of several names for it, the first. */
  @Nullable Public before(long address) {
    long count = byAddress.size() / 4;
    long index = Search.floor(count, this::address, address);
    if (index < 0) {
      return null;
    }
    long start = address(index);
    long first = Search.floor(index, this::address, start - 1) + 1;
    return new Public(start, record(first).cString(12));
  }

  private long address(long index) {
    Bytes record = record(index);
    long address = layout.address(record.u16(10), record.u32(6));
    // Absolute symbols are in a section past the last.
    return address == Layout.NOWHERE && record.u16(10) != 0 ? Long.MAX_VALUE : address;
  }

  private Bytes record(long index) {
    return records.record(byAddress.u32(4 * index));
  }
}
