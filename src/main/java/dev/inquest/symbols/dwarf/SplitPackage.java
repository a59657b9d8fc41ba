package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.symbols.dwarf.Sections.Part;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@code .dwp} file: many split units, and an index of each one's share of the sections. */
record SplitPackage(Sections sections, Bytes index) {
  static SplitPackage of(Binary binary, DwarfFiles files) {
    return new SplitPackage(
        Sections.load(binary, ".dwo", files),
        binary.section(".debug_cu_index").map(s -> files.content(binary, s)).orElse(Bytes.EMPTY));
  }

  Optional<Sections> find(long id) {
    if (index.size() == 0) {
      return Optional.empty();
    }
    Cursor in = sections.cursor(index, 0);
    boolean standard = in.i32() != 2;
    long columns = in.u32();
    long units = in.u32();
    long slots = in.u32();
    long slot = id & (slots - 1);
    for (long tried = 0; tried < Math.min(slots, index.size()); tried++) {
      long row = in.seek(16 + 8 * slots + 4 * slot).u32();
      if (row == 0) {
        break;
      }
      if (in.seek(16 + 8 * slot).u64() == id) {
        Sections share = sections;
        for (long column = 0; column < columns; column++) {
          long header = 16 + 12 * slots + 4 * column;
          Part part = part(in.seek(header).i32(), standard);
          long offset = in.seek(header + 4 * columns * row).u32();
          long size = in.seek(header + 4 * columns * (row + units)).u32();
          share = part == null ? share : share.with(part, sections.get(part).slice(offset, size));
        }
        return Optional.of(share);
      }
      slot = (slot + (id >>> 32 | 1)) & (slots - 1);
    }
    return Optional.empty();
  }

  private static @Nullable Part part(int code, boolean standard) {
    return switch (code) {
      case 1 -> Part.INFO;
      case 3 -> Part.ABBREVIATIONS;
      case 6 -> Part.STRING_OFFSETS;
      case 8 -> standard ? Part.RANGE_LISTS : null;
      default -> null;
    };
  }
}
