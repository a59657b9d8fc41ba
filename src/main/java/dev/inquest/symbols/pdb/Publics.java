package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.symbols.lookup.SymbolNames;
import org.jspecify.annotations.Nullable;

/** The linker's names, which have addresses but no sizes. */
final class Publics {
  private static final int HEADER = 28;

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
      byAddress = index.read(HEADER + header.u32(0), header.u32(4));
    }
  }

  /** The nearest at or before an address. Of several names for it, the last. */
  @Nullable Public before(long address) {
    long count = byAddress.size() / 4;
    long index = BinarySearch.floor(count, this::address, address);
    if (index < 0) {
      return null;
    }
    String name = record(index).cString(12);
    return new Public(
        address(index), dbi.isX86 ? SymbolNames.withoutCallingConvention(name) : name);
  }

  /** Only the linker's name has the parameters. A static function has none. */
  @Nullable String nameOf(Procedures.Procedure procedure) {
    Public symbol = before(procedure.entry());
    return symbol != null && symbol.address == procedure.entry() ? symbol.name : procedure.name();
  }

  private long address(long index) {
    Bytes record = record(index);
    long address = dbi.address(record.u16(10), record.u32(6));
    // Absolute symbols are in a section past the last.
    return address == Dbi.NOWHERE && record.u16(10) != 0 ? Long.MAX_VALUE : address;
  }

  private Bytes record(long index) {
    return records.record(byAddress.u32(4 * index));
  }
}
