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

  private MemoryStreams() {}

  static Memory memory(Streams streams, List<Bytes> threads) {
    var ranges = new ArrayList<Range>();
    for (Bytes thread : threads) {
      // In a full-memory dump, a stack's offset is zero.
      if (thread.u32(36) != 0) {
        ranges.add(described(thread.from(24)));
      }
    }
    for (Bytes descriptor : streams.list(Part.MEMORY, 16)) {
      ranges.add(described(descriptor));
    }
    Bytes full = streams.first(Part.FULL_MEMORY);
    if (full.size() >= 16) {
      long offset = full.u64(8);
      for (Bytes descriptor : streams.entries(full.from(16), full.u64(0), 16, "memory")) {
        ranges.add(new Range(descriptor.u64(0), descriptor.u64(8), offset));
        offset += descriptor.u64(8);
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
    if (regions.isEmpty() && info.size() >= 16 && info.u32(0) == 16 && info.u32(4) == 48) {
      for (Bytes entry : streams.entries(info.from(16), info.u64(8), 48, "the memory map")) {
        regions.add(
            new Region(entry.u64(0), entry.u64(24), (entry.u32(36) & EXECUTE_PROTECTIONS) != 0));
      }
    }
    return regions;
  }

  private static Range described(Bytes descriptor) {
    return new Range(descriptor.u64(0), descriptor.u32(8), descriptor.u32(12));
  }
}
