package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.binary.Elf;
import dev.inquest.binary.Identity;
import dev.inquest.binary.MalformedData;
import dev.inquest.dump.snapshot.Memory;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a loaded ELF file tells, which is all of it that a core usually holds. BOLT,
 * which optimises releases of rustc and LLVM, moves the program headers out of it and drops the one
 * for notes, though the build id stays where it was.
 *
 * @param size in memory; 0 when the program headers are elsewhere
 */
record FirstPage(Identity identity, long size) {
  private static final int PAGE = 4096;
  private static final long BUILD_ID_OF_GNU = 0x00554e47_00000003L;

  /** Null when no ELF file starts at the address. */
  static @Nullable FirstPage at(Memory memory, long address) {
    Bytes held = memory.from(address);
    if (held.size() < 64 || held.i32(0) != Elf.MAGIC) {
      return null;
    }
    Bytes page = held.slice(0, Math.min(held.size(), PAGE));
    return new FirstPage(buildId(page), loadedSize(page));
  }

  private static Identity buildId(Bytes page) {
    for (var words = new Cursor(page, 64); words.remaining() > 16; ) {
      long at = words.position();
      if (words.u32() == 4 && page.u64(at + 8) == BUILD_ID_OF_GNU) {
        long length = page.u32(at + 4);
        if (length >= 2 && length <= 64 && page.has(at + 16, length)) {
          return Identity.ofBuildId(page.toArray(at + 16, (int) length));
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
