package dev.inquest.dump.snapshot;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.MalformedData;
import java.util.ArrayList;
import java.util.List;

/** The parts of a process's memory that a dump holds. Nothing is copied out of the file. */
public final class Memory {
  private final Bytes file;
  private final RangeIndex<Range> ranges;

  /** {@code size} bytes from {@code start}, which lie at {@code offset} in the file. */
  public record Range(long start, long size, long offset) implements RangeIndex.Ranged {}

  /** The ranges may overlap, and may run past the end of the file. */
  public Memory(Bytes file, List<Range> listed) {
    this.file = file;
    var merged = new ArrayList<Range>();
    for (Range range : new RangeIndex<>(listed).all()) {
      if (range.start >= 0 && file.has(range.offset, 1)) {
        long room = Math.min(file.size() - range.offset, Long.MAX_VALUE - range.start);
        append(merged, range.start, Math.min(range.size, room), range.offset);
      }
    }
    ranges = new RangeIndex<>(merged);
  }

  private static void append(List<Range> merged, long start, long size, long offset) {
    Range last = merged.isEmpty() ? null : merged.getLast();
    long overlap = last == null ? 0 : Math.max(0, last.end() - start);
    if (size <= overlap) {
      return;
    }
    if (last != null && last.end() >= start && last.offset - last.start == offset - start) {
      merged.set(merged.size() - 1, new Range(last.start, start + size - last.start, last.offset));
    } else {
      merged.add(new Range(start + overlap, size - overlap, offset + overlap));
    }
  }

  /** In order, with no overlaps. */
  public List<Range> ranges() {
    return ranges.all();
  }

  /** All that is held in one piece from an address on; empty when the address is not held. */
  public Bytes from(long address) {
    Range range = ranges.at(address);
    return range == null
        ? Bytes.EMPTY
        : file.slice(range.offset + (address - range.start), range.end() - address);
  }

  public boolean has(long address, int size) {
    return ranges.at(address) != null && ranges.at(address + size - 1) != null;
  }

  /** An unsigned number of up to 8 bytes. */
  public long read(long address, int size) {
    Bytes bytes = from(address);
    if (bytes.size() == 0) {
      throw new MalformedData("the dump does not hold address 0x" + Long.toHexString(address));
    }
    if (bytes.size() >= size && (size == 8 || size == 4)) {
      return size == 8 ? bytes.u64(0) : bytes.u32(0);
    }
    return size == 1 ? bytes.u8(0) : bytes.u8(0) | read(address + 1, size - 1) << 8;
  }

  /** The text up to the next zero byte, or as much as is held of its first {@code limit} bytes. */
  public String text(long address, int limit) {
    Bytes bytes = from(address);
    int length = 0;
    while (length < limit && length < bytes.size() && bytes.u8(length) != 0) {
      length++;
    }
    return bytes.utf8(0, length);
  }
}
