package dev.inquest.dump.core;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Assertion;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.model.ForeignPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of a failed assertion or of a heap check. glibc leaves it in fresh pages, after their
 * size, and keeps their address among its variables. That shape finds it without libc's symbols.
 */
final class AbortMessage {
  private static final int PAGE = 4096;

  /** The variables lie on both sides of the end of the file's mapping. */
  private static final int REACH = 64 << 10;

  private AbortMessage() {}

  static @Nullable Assertion find(Memory memory, List<DumpedModule> modules) {
    DumpedModule libc =
        modules.stream()
            .filter(m -> isLibc(ForeignPaths.fileName(m.path())))
            .findFirst()
            .orElse(null);
    for (int offset = -REACH; libc != null && offset < REACH; offset += 8) {
      long at = libc.end() + offset;
      long pointer = memory.has(at, 8) ? memory.read(at, 8) : 1;
      Bytes pages = pointer % PAGE == 0 ? memory.from(pointer) : Bytes.EMPTY;
      long size = pages.size() >= PAGE ? pages.u32(0) : 0;
      if (size > 0 && size % PAGE == 0 && size <= 16 * PAGE) {
        String text = memory.text(pointer + 4, (int) size);
        if (text.length() > 4 && text.endsWith("\n")) {
          return new Assertion(text.strip(), null);
        }
      }
    }
    return null;
  }

  private static boolean isLibc(String name) {
    return name.startsWith("libc.so") || name.startsWith("libc-2.");
  }
}
