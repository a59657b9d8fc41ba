package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.Lazy;
import dev.inquest.symbols.dwarf.Sections.Part;
import dev.inquest.symbols.lookup.Longs;
import dev.inquest.symbols.lookup.RangeMap;
import java.util.HashSet;
import java.util.Set;

/** Finds the unit for an address. */
final class UnitIndex {
  private final Units units;
  private final CodeBounds code;
  private final Set<Long> listedUnits = new HashSet<>();
  private final RangeMap listed;

  /** Clang lists no unit in {@code .debug_aranges}, and a program may mix compilers. */
  private final Lazy<RangeMap> unlisted = new Lazy<>(this::readUnlisted);

  UnitIndex(Units units, CodeBounds code) {
    this.units = units;
    this.code = code;
    var ranges = new RangeMap.Builder();
    Cursor in = units.sections.cursor(Part.UNIT_RANGES, 0);
    while (in.hasMore()) {
      long start = in.position();
      InitialLength initialLength = InitialLength.read(in);
      if (initialLength.end() > in.position()) {
        in.skip(2); // The version.
        long unit = in.unsigned(initialLength.offsetSize());
        int size = Math.clamp(in.u8(), 1, 8);
        // After the segment selector's size, pairs of address and length are aligned to their size.
        in.seek(start + Math.ceilDiv(in.position() + 1 - start, 2 * size) * 2 * size);
        while (in.position() + 2L * size <= initialLength.end()) {
          long address = in.unsigned(size);
          long length = in.unsigned(size);
          if (code.holds(address)) {
            ranges.add(address, address + length, unit);
          }
        }
        listedUnits.add(unit);
      }
      in.seek(initialLength.end());
    }
    listed = ranges.build();
  }

  /** The position of the unit, or {@link RangeMap#NONE}. */
  long find(long address) {
    // Each unit that had a copy of an inline function claims it. The linker kept the first.
    long unit = listed.lowest(address);
    return unit != RangeMap.NONE ? unit : unlisted.get().lowest(address);
  }

  private RangeMap readUnlisted() {
    var ranges = new RangeMap.Builder();
    Longs starts = units.starts();
    for (int i = 0; i < starts.size(); i++) {
      if (!listedUnits.contains(starts.get(i))) {
        Unit unit = units.at(starts.get(i));
        new RangeReader(unit, code, ranges).add(unit.root, starts.get(i));
      }
    }
    return ranges.build();
  }
}
