package dev.inquest.dump.unwind;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DWARF call frame information. */
final class DwarfTable implements UnwindTable {
  private final FrameSection section;
  private final long imageBase;

  /** Threads and recursion come back to the same few addresses. */
  private final Map<Long, FrameRow> rows = new HashMap<>();

  DwarfTable(FrameSection section, long imageBase) {
    this.section = section;
    this.imageBase = imageBase;
  }

  @Override
  public @Nullable Caller caller(Activation frame, long base) {
    FrameRow row = rows.computeIfAbsent(frame.instruction() - base + imageBase, this::rowAt);
    return row == null ? null : row.caller(frame);
  }

  private @Nullable FrameRow rowAt(long pc) {
    FrameSection.Entry entry = section.at(pc);
    return entry == null ? null : FrameProgram.rowAt(entry, pc, section.wordSize());
  }
}
