package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.symbols.lookup.SymbolNames;
import org.jspecify.annotations.Nullable;

/**
 * The linker's names, which have addresses but no sizes. The publics stream is a header, a hash
 * table, and the positions of the {@code S_PUB32} records in the order of their addresses.
 */
final class Publics {
  // Offsets in the header.
  private static final int HASH_TABLE_SIZE = 0;
  private static final int ADDRESS_MAP_SIZE = 4;
  private static final int HEADER = 28;

  // Offsets in PUBSYM32.
  private static final int OFFSET = 8;
  private static final int SECTION = 12;
  private static final int NAME = 14;

  record Public(long address, String name) {}

  private final Dbi dbi;
  private final MsfStream records;
  private final Bytes byAddress;

  Publics(Dbi dbi, MsfStream index, MsfStream records) {
    this.dbi = dbi;
    this.records = records;
    if (index.size() == 0) {
      byAddress = Bytes.EMPTY;
    } else {
      Bytes header = index.read(0, HEADER);
      byAddress = index.read(HEADER + header.u32(HASH_TABLE_SIZE), header.u32(ADDRESS_MAP_SIZE));
    }
  }

  /** The nearest at or before an address. Of several names for it, the last. */
  @Nullable Public before(long address) {
    long count = byAddress.size() / Integer.BYTES;
    long index = BinarySearch.floor(count, this::address, address);
    if (index < 0) {
      return null;
    }
    String name = records.record(position(index)).cString(NAME - Short.BYTES);
    return new Public(
        address(index), dbi.isX86 ? SymbolNames.withoutCallingConvention(name) : name);
  }

  /** Only the linker's name has the parameters. A static function has none. */
  @Nullable String nameOf(Procedures.Procedure procedure) {
    Public symbol = before(procedure.entry());
    return symbol != null && symbol.address == procedure.entry() ? symbol.name : procedure.name();
  }

  private long address(long index) {
    long at = position(index);
    return dbi.sortKey(records.u16(at + SECTION), records.u32(at + OFFSET));
  }

  private long position(long index) {
    return byAddress.u32(Integer.BYTES * index);
  }
}
