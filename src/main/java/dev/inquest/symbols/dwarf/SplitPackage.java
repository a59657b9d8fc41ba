package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.symbols.dwarf.Sections.Part;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .dwp} file: many split units, and an index of each one's part of the sections (DWARF 5,
 * 7.3.5). After its header, the index has a hash table of ids, their row numbers, a row of section
 * codes, and then tables of offsets and of sizes.
 */
record SplitPackage(Sections sections, Bytes index) {
  private static final int HEADER_SIZE = 16;
  private static final int GNU_VERSION = 2;

  private static final int DW_SECT_INFO = 1;
  private static final int DW_SECT_ABBREV = 3;
  private static final int DW_SECT_STR_OFFSETS = 6;
  private static final int DW_SECT_RNGLISTS = 8;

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
    boolean standard = in.i32() != GNU_VERSION;
    long columns = in.u32();
    long units = in.u32();
    long slots = in.u32();
    long rowNumbers = HEADER_SIZE + Long.BYTES * slots;
    long codes = rowNumbers + Integer.BYTES * slots;
    long rowSize = Integer.BYTES * columns;
    long slot = id & (slots - 1);
    for (long tried = 0; tried < Math.min(slots, index.size()); tried++) {
      long row = in.seek(rowNumbers + Integer.BYTES * slot).u32();
      if (row == 0) {
        break;
      }
      if (in.seek(HEADER_SIZE + Long.BYTES * slot).u64() == id) {
        Sections share = sections;
        for (long column = 0; column < columns; column++) {
          long header = codes + Integer.BYTES * column;
          Part part = part(in.seek(header).i32(), standard);
          long offset = in.seek(header + rowSize * row).u32();
          long size = in.seek(header + rowSize * (row + units)).u32();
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
      case DW_SECT_INFO -> Part.INFO;
      case DW_SECT_ABBREV -> Part.ABBREVIATIONS;
      case DW_SECT_STR_OFFSETS -> Part.STRING_OFFSETS;
      case DW_SECT_RNGLISTS -> standard ? Part.RANGE_LISTS : null;
      default -> null;
    };
  }
}
