package dev.inquest.binary;

import java.util.Optional;

/** A PE file's function table, which only x64 and ARM64 have. Addresses are from the image base. */
public final class PeFunctions {
  private static final int CHAINED = 4;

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
    entrySize = pe.cpu() == Cpu.X86_64 ? 12 : 8;
  }

  /** The entry that covers an address. Leaf functions have none. */
  public Optional<Entry> at(long rva) {
    long index = BinarySearch.floor(table.size() / entrySize, i -> table.u32(i * entrySize), rva);
    return index < 0 ? Optional.empty() : Optional.of(entry(index)).filter(e -> rva < e.end);
  }

  private Entry entry(long index) {
    long at = index * entrySize;
    long start = table.u32(at);
    if (entrySize == 12) {
      return new Entry(start, table.u32(at + 4), table.u32(at + 8));
    }
    long unwind = table.u32(at + 4);
    long words = (unwind & 3) != 0 ? unwind >> 2 & 0x7ff : unwindData(unwind).u32(0) & 0x3ffff;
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
    return entrySize == 12
        && ((entry.unwind & 1) != 0 || (unwindData(entry.unwind).u8(0) >> 3 & CHAINED) != 0);
  }

  private Bytes unwindData(long rva) {
    return pe.bytesAt(pe.imageBase() + rva);
  }
}
