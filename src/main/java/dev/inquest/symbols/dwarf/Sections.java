package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.platform.Parallel;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The debug sections that lookups need, of one file. */
final class Sections {
  /** The largest comes first, so that it starts to inflate first. */
  enum Part {
    INFO(".debug_info"),
    LINE(".debug_line"),
    STRINGS(".debug_str"),
    RANGE_LISTS(".debug_rnglists"),
    RANGES(".debug_ranges"),
    ABBREVIATIONS(".debug_abbrev"),
    STRING_OFFSETS(".debug_str_offsets"),
    ADDRESSES(".debug_addr"),
    LINE_STRINGS(".debug_line_str"),
    UNIT_RANGES(".debug_aranges");

    final String section;

    Part(String section) {
      this.section = section;
    }
  }

  private final Map<Part, Bytes> parts = new EnumMap<>(Part.class);
  private final boolean bigEndian;

  private Sections(Map<Part, Bytes> parts, boolean bigEndian) {
    this.parts.putAll(parts);
    this.bigEndian = bigEndian;
  }

  /** {@code suffix} is {@code .dwo} for a split file. */
  static Sections load(Binary binary, String suffix, DwarfFiles files) {
    Part[] wanted = Part.values();
    var parts = new ConcurrentHashMap<Part, Bytes>();
    Parallel.forEach(
        wanted.length,
        i ->
            binary
                .section(wanted[i].section + suffix)
                .ifPresent(section -> parts.put(wanted[i], files.content(binary, section))));
    return new Sections(parts, binary.bigEndian());
  }

  Bytes get(Part part) {
    return parts.getOrDefault(part, Bytes.EMPTY);
  }

  Sections with(Part part, Bytes content) {
    var changed = new Sections(parts, bigEndian);
    changed.parts.put(part, content);
    return changed;
  }

  Cursor cursor(Part part, long position) {
    return cursor(get(part), position);
  }

  Cursor cursor(Bytes bytes, long position) {
    return new Cursor(bytes, position, bigEndian);
  }
}
