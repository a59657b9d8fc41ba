package dev.inquest.binary;

import java.util.Optional;

/**
 * A PE file's function table, as Microsoft's "x64 exception handling" and "ARM64 exception
 * handling" describe it. Other processors have none. Addresses are from the image base.
 */
public final class PeFunctions {
  private static final int X64_ENTRY_SIZE = 12;
  private static final int ARM64_ENTRY_SIZE = 8;

  /** UNW_FLAG_CHAININFO, where it stands in the first byte of x64's unwind information. */
  private static final int CHAINED = 4 << 3;

  /** Set in an x64 entry that points to another entry. */
  private static final int INDIRECT = 1;

  // ARM64 gives a function's length in instructions, in the entry itself if that is packed.
  private static final int PACKED = 0b11;
  private static final int PACKED_LENGTH = 0x7ff;
  private static final int XDATA_LENGTH = 0x3ffff;

  /**
   * A function, or a part of one.
   *
   * @param unwind x64: the address of its unwind information; ARM64: that, or packed unwind data
   */
  public record Entry(long start, long end, long unwind) {}

  private final Pe pe;
  private final Bytes table;
  private final int entrySize;

  PeFunctions(Pe pe, Bytes table) {
    this.pe = pe;
    this.table = pe.cpu() == Cpu.X86_64 || pe.cpu() == Cpu.ARM64 ? table : Bytes.EMPTY;
    entrySize = pe.cpu() == Cpu.X86_64 ? X64_ENTRY_SIZE : ARM64_ENTRY_SIZE;
  }

  /** The entry that covers an address. Leaf functions have none. */
  public Optional<Entry> at(long rva) {
    long index = BinarySearch.floor(table.size() / entrySize, i -> table.u32(i * entrySize), rva);
    return index < 0 ? Optional.empty() : Optional.of(entry(index)).filter(e -> rva < e.end);
  }

  private Entry entry(long index) {
    long at = index * entrySize;
    long start = table.u32(at);
    if (entrySize == X64_ENTRY_SIZE) {
      return new Entry(start, table.u32(at + 4), table.u32(at + 8));
    }
    long unwind = table.u32(at + 4);
    long words =
        (unwind & PACKED) != 0
            ? unwind >> 2 & PACKED_LENGTH
            : unwindData(unwind).u32(0) & XDATA_LENGTH;
    return new Entry(start, start + 4 * words, unwind);
  }

  /** The length of the function that starts at an address, with the parts that follow; else 0. */
  long sizeAt(long rva) {
    Entry part = at(rva).filter(entry -> entry.start == rva).orElse(null);
    long end = rva;
    while (part != null) {
      end = part.end;
      part = at(end).filter(this::continuesAnother).orElse(null);
    }
    return end - rva;
  }

  private boolean continuesAnother(Entry entry) {
    return entrySize == X64_ENTRY_SIZE
        && ((entry.unwind & INDIRECT) != 0 || (unwindData(entry.unwind).u8(0) & CHAINED) != 0);
  }

  private Bytes unwindData(long rva) {
    return pe.bytesAt(pe.imageBase() + rva);
  }
}
