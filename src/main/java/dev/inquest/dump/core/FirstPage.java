package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Elf;
import dev.inquest.binary.Identity;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Memory;
import org.jspecify.annotations.Nullable;

/**
 * The build id and size of a loaded ELF file, read from its first page: a core usually holds no
 * more of it.
 *
 * @param size in memory; 0 when the program headers are elsewhere
 */
record FirstPage(Identity identity, long size) {
  private static final int PAGE = 4096;
  private static final int ELF_HEADER_SIZE = 64;

  // An ELF note: the sizes of its owner and data, its type, the owner, then the data.
  private static final int NOTE_DATA_SIZE = 4;
  private static final int NOTE_TYPE = 8;
  private static final int NOTE_OWNER = 12;
  private static final int NOTE_DATA = 16;
  private static final int NT_GNU_BUILD_ID = 3;

  private static final String GNU = "GNU\0";
  private static final int SHORTEST_ID = 2;
  private static final int LONGEST_ID = 64;

  /** Null when no ELF file starts at the address. */
  static @Nullable FirstPage at(Memory memory, long address) {
    Bytes held = memory.from(address);
    if (held.size() < ELF_HEADER_SIZE || held.i32(0) != Elf.MAGIC) {
      return null;
    }
    Bytes page = held.slice(0, Math.min(held.size(), PAGE));
    return new FirstPage(buildId(page), loadedSize(page));
  }

  /**
   * Scans for the note, as the program headers may not lead to it: BOLT, which optimises releases
   * of rustc and LLVM, moves them out of this page and drops PT_NOTE.
   */
  private static Identity buildId(Bytes page) {
    for (long at = ELF_HEADER_SIZE; page.has(at, NOTE_DATA); at += Integer.BYTES) {
      if (page.u32(at) == GNU.length()
          && page.u32(at + NOTE_TYPE) == NT_GNU_BUILD_ID
          && page.holds(at + NOTE_OWNER, GNU)) {
        long length = page.u32(at + NOTE_DATA_SIZE);
        if (length >= SHORTEST_ID && length <= LONGEST_ID && page.has(at + NOTE_DATA, length)) {
          return Identity.ofBuildId(page.toArray(at + NOTE_DATA, (int) length));
        }
      }
    }
    return Identity.NONE;
  }

  private static long loadedSize(Bytes page) {
    try {
      Elf elf = Elf.of(page);
      long end = 0;
      for (Elf.Segment segment : elf.segments()) {
        if (segment.type() == Elf.Segment.LOAD) {
          end = Math.max(end, segment.address() + segment.size());
        }
      }
      return end - elf.imageBase();
    } catch (MalformedData e) {
      return 0;
    }
  }
}
