package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Elf;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.model.Frame;
import dev.inquest.model.LoadedModule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a frame's reported address or offset into an offset from the base of a candidate file. */
final class Placement {
  private static final long PAGE_MASK = 0xfff;

  /**
   * An "offset" of 4 GiB or more still includes an image base, such as 0x140000000 on Windows or
   * 0x100000000 on macOS. Those are multiples of 1 GiB, and no module is that large.
   */
  private static final long GIB = 1L << 30;

  private final @Nullable Long base;
  private final boolean fixed;

  /** Sanitizers and LLVM print link-time addresses, where other tools print true offsets. */
  private final long includedBase;

  Placement(LoadedModule module, List<Frame> frames, SymbolFile file) {
    Binary binary = file.binary;
    fixed = binary instanceof Elf elf && elf.isFixed();
    includedBase = binary != null && areLinkAddresses(frames, binary) ? binary.imageBase() : 0;
    if (binary != null && fixed) {
      base = binary.imageBase();
    } else if (module.base() != null || frames.stream().allMatch(frame -> frame.offset() != null)) {
      base = module.base();
    } else {
      base = inferBase(frames, file);
    }
  }

  @Nullable Long offset(Frame frame) {
    if (frame.offset() != null && !(fixed && frame.address() != null)) {
      long offset = frame.offset() - includedBase;
      return offset >= 4 * GIB ? offset % GIB : offset;
    }
    return frame.address() == null || base == null ? null : frame.address() - base;
  }

  private static boolean areLinkAddresses(List<Frame> frames, Binary binary) {
    int balance = 0;
    for (Frame frame : frames) {
      if (frame.offset() != null) {
        balance += binary.isCode(frame.offset()) ? 1 : 0;
        balance -= binary.isCode(binary.imageBase() + frame.offset()) ? 1 : 0;
      }
    }
    return balance > 0;
  }

  /**
   * Without a symbolizer, LLVM and glibc print only absolute addresses, and {@code name + 39} for
   * exported functions. Such a frame reveals where the module was loaded.
   */
  private static @Nullable Long inferBase(List<Frame> frames, SymbolFile file) {
    var votes = new HashMap<Long, Integer>();
    var seen = new HashSet<Long>();
    for (Frame frame : frames) {
      if (frame.address() != null && frame.offset() != null) {
        return frame.address() - frame.offset();
      }
      if (frame.address() == null || frame.functionOffset() == null || file.binary == null) {
        continue;
      }
      long start = frame.address() - frame.functionOffset();
      long imageBase = file.binary.imageBase();
      for (LinkerSymbol symbol : seen.add(start) ? file.symbols() : List.<LinkerSymbol>of()) {
        // Modules are loaded at whole pages, which leaves few names to compare.
        if (((start - symbol.address()) & PAGE_MASK) == 0
            && Agreement.hasName(frame, symbol.name())) {
          votes.merge(start - symbol.address() + imageBase, 1, Integer::sum);
        }
      }
    }
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }
}
