package dev.inquest.dump.cause;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.dump.snapshot.Assertion;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.model.ForeignPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of a failed assertion or of a heap check. glibc's {@code __abort_msg} points to newly
 * mapped pages that hold their own size and then the text. Looking for such a pointer needs no
 * symbols.
 */
public final class AbortMessage {
  private static final int PAGE = 4096;
  private static final int SEARCHED = 4 << 20;

  /** The .bss section lies beyond the end of the file's mapping. */
  private static final int BEYOND_FILE = 64 << 10;

  private AbortMessage() {}

  public static @Nullable Assertion find(Memory memory, List<DumpedModule> modules) {
    for (DumpedModule module : modules) {
      String name = ForeignPaths.fileName(module.path());
      if (name.startsWith("libc.so") || name.startsWith("libc-2.")) {
        return search(memory, module);
      }
    }
    // A static program has libc's variables among its own.
    return modules.isEmpty() ? null : search(memory, modules.getFirst());
  }

  private static @Nullable Assertion search(Memory memory, DumpedModule module) {
    long start = (module.end() - Math.clamp(module.size(), 0, SEARCHED)) & -PAGE;
    long size = module.end() - start + BEYOND_FILE;
    for (long page = 0; page < size; page += PAGE) {
      var words = new Cursor(memory.from(start + page), 0);
      while (words.position() < PAGE && words.remaining() >= 8) {
        long pointer = words.u64();
        String text = pointer != 0 && pointer % PAGE == 0 ? messageAt(memory, pointer) : "";
        if (text.length() > 4 && text.endsWith("\n")) {
          return new Assertion(text.strip(), null);
        }
      }
    }
    return null;
  }

  private static String messageAt(Memory memory, long address) {
    Bytes pages = memory.from(address);
    long size = pages.size() >= PAGE ? pages.u32(0) : 0;
    return size % PAGE == 0 && size > 0 && size <= 16 * PAGE
        ? memory.text(address + 4, (int) size)
        : "";
  }
}
