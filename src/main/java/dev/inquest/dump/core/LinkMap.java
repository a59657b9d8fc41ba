package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.core.CoreNotes.FileMapping;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.RangeIndex;
import dev.inquest.dump.snapshot.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The dynamic loader's own list of libraries, for cores such as qemu's that list no files. */
final class LinkMap {
  private static final int MOST_LIBRARIES = 10_000;
  private static final int LONGEST_PATH = 4096;
  private static final int LOADER_SPAN = 1 << 20;

  // struct link_map and struct r_debug, from link.h.
  private static final int L_ADDR = 0;
  private static final int L_NAME = 8;
  private static final int L_NEXT = 24;
  private static final int R_VERSION = 0;
  private static final int R_MAP = 8;
  private static final int R_LDBASE = 32;

  /** Segments are aligned to at most this, so a larger gap ends a module. */
  private static final int LARGEST_GAP = 2 << 20;

  private LinkMap() {}

  static List<FileMapping> read(Memory memory, RangeIndex<Region> regions, CoreNotes notes) {
    var starts = new TreeMap<Long, String>();
    Region program = regions.at(notes.auxiliary(CoreNotes.AT_PHDR));
    if (program != null) {
      String path = memory.text(notes.auxiliary(CoreNotes.AT_EXECFN), LONGEST_PATH);
      starts.put(program.start(), path.isEmpty() ? notes.commandStart().split(" ", 2)[0] : path);
    }
    if (notes.auxiliary(CoreNotes.AT_SYSINFO_EHDR) != 0) {
      // Or it would be taken for a part of whatever lies below it.
      starts.put(notes.auxiliary(CoreNotes.AT_SYSINFO_EHDR), CoreModules.VDSO);
    }
    long entry = firstEntry(memory, notes.auxiliary(CoreNotes.AT_BASE));
    for (int i = 0; i < MOST_LIBRARIES && memory.from(entry).has(L_NEXT, Long.BYTES); i++) {
      Bytes fields = memory.from(entry);
      String path = memory.text(fields.u64(L_NAME), LONGEST_PATH);
      if (path.contains("/")) {
        starts.put(fields.u64(L_ADDR), path);
      } else if (fields.u64(L_ADDR) == notes.auxiliary(CoreNotes.AT_BASE)) {
        // Its path lies in the program's first page, which qemu leaves out.
        starts.put(fields.u64(L_ADDR), "ld.so");
      }
      entry = fields.u64(L_NEXT);
    }
    var files = new ArrayList<FileMapping>();
    long end = 0;
    for (Region region : regions.all()) {
      Map.Entry<Long, String> owner = starts.floorEntry(region.start());
      if (owner != null
          && (owner.getKey() == region.start() || region.start() - end <= LARGEST_GAP)) {
        boolean first = owner.getKey() == region.start();
        files.add(new FileMapping(region.start(), region.size(), first, owner.getValue()));
        end = region.end();
      }
    }
    return files;
  }

  /** Finds {@code r_debug} in the loader's data by its version and by the base that it repeats. */
  private static long firstEntry(Memory memory, long loader) {
    for (Memory.Range range : memory.ranges()) {
      if (loader != 0 && range.start() >= loader && range.start() - loader < LOADER_SPAN) {
        Bytes data = memory.from(range.start());
        for (long at = 0;
            at < LOADER_SPAN && data.has(at + R_LDBASE, Long.BYTES);
            at += Long.BYTES) {
          long version = data.u32(at + R_VERSION);
          if (data.u64(at + R_LDBASE) == loader && (version == 1 || version == 2)) {
            return data.u64(at + R_MAP);
          }
        }
      }
    }
    return 0;
  }
}
