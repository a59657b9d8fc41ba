package dev.inquest.dump.minidump;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.minidump.Streams.Part;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.Memory.Range;
import dev.inquest.dump.snapshot.Region;
import java.util.ArrayList;
import java.util.List;

/** The memory that a minidump holds, and what it knows of the rest. */
final class MemoryStreams {
  private static final int EXECUTE_PROTECTIONS = 0xf0;

  // MINIDUMP_MEMORY_DESCRIPTOR: the start address, then these. Its 64-bit form has no offset.
  private static final int DESCRIPTOR_SIZE = 16;
  private static final int RANGE_SIZE = 8;
  private static final int RANGE_OFFSET = 12;

  // The descriptor of the stack in a MINIDUMP_THREAD.
  private static final int THREAD_STACK = 24;

  // MINIDUMP_MEMORY64_LIST: a count, the offset of the first range, then the descriptors.
  private static final int FULL_FIRST_OFFSET = 8;
  private static final int FULL_HEADER_SIZE = 16;

  // MINIDUMP_MEMORY_INFO_LIST: the sizes of its header and entries, a count, then the entries.
  private static final int INFO_HEADER_SIZE = 16;
  private static final int INFO_COUNT = 8;
  private static final int INFO_SIZE = 48;
  private static final int INFO_REGION_SIZE = 24;
  private static final int INFO_PROTECTION = 36;

  private MemoryStreams() {}

  static Memory memory(Streams streams, List<Bytes> threads) {
    var ranges = new ArrayList<Range>();
    for (Bytes thread : threads) {
      // In a full-memory dump, a stack's offset is zero.
      if (thread.u32(THREAD_STACK + RANGE_OFFSET) != 0) {
        ranges.add(described(thread.from(THREAD_STACK)));
      }
    }
    for (Bytes descriptor : streams.list(Part.MEMORY, DESCRIPTOR_SIZE)) {
      ranges.add(described(descriptor));
    }
    Bytes full = streams.first(Part.FULL_MEMORY);
    if (full.size() >= FULL_HEADER_SIZE) {
      long offset = full.u64(FULL_FIRST_OFFSET);
      for (Bytes descriptor :
          streams.entries(full.from(FULL_HEADER_SIZE), full.u64(0), DESCRIPTOR_SIZE, "memory")) {
        ranges.add(new Range(descriptor.u64(0), descriptor.u64(RANGE_SIZE), offset));
        offset += descriptor.u64(RANGE_SIZE);
      }
    }
    for (Range range : ranges) {
      if (range.size() != 0 && !streams.file().has(range.offset(), range.size())) {
        streams.lost("memory");
      }
    }
    return new Memory(streams.file(), ranges);
  }

  static List<Region> regions(Streams streams, List<LinuxMapping> mappings) {
    var regions = new ArrayList<Region>();
    for (LinuxMapping mapping : mappings) {
      regions.add(new Region(mapping.start(), mapping.size(), mapping.executable()));
    }
    Bytes info = streams.first(Part.MEMORY_INFO);
    if (regions.isEmpty()
        && info.size() >= INFO_HEADER_SIZE
        && info.u32(0) == INFO_HEADER_SIZE
        && info.u32(4) == INFO_SIZE) {
      for (Bytes entry :
          streams.entries(
              info.from(INFO_HEADER_SIZE), info.u64(INFO_COUNT), INFO_SIZE, "the memory map")) {
        regions.add(
            new Region(
                entry.u64(0),
                entry.u64(INFO_REGION_SIZE),
                (entry.u32(INFO_PROTECTION) & EXECUTE_PROTECTIONS) != 0));
      }
    }
    return regions;
  }

  private static Range described(Bytes descriptor) {
    return new Range(descriptor.u64(0), descriptor.u32(RANGE_SIZE), descriptor.u32(RANGE_OFFSET));
  }
}
