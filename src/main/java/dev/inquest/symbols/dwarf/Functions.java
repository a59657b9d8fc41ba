package dev.inquest.symbols.dwarf;

import dev.inquest.symbols.lookup.RangeMap;
import org.jspecify.annotations.Nullable;

/** A unit's functions by address. What is inlined into one is read only when a lookup hits it. */
final class Functions {
  private final Unit unit;
  private final CodeBounds code;
  private final RangeMap positions;

  /** Keeping every tree would cost more in garbage collection than reading one again. */
  private @Nullable InlineTree last;

  private long lastPosition = RangeMap.NONE;

  Functions(Unit unit, CodeBounds code) {
    this.unit = unit;
    this.code = code;
    var ranges = new RangeMap.Builder();
    var reader = new RangeReader(unit, code, ranges);
    EntryReader entry = unit.entries(unit.firstEntry);
    while (entry.hasMore()) {
      visit(entry, reader);
    }
    positions = ranges.build();
  }

  private static void visit(EntryReader entry, RangeReader reader) {
    long position = entry.position();
    Abbreviation abbreviation = entry.next();
    if (abbreviation != null && abbreviation.isFunction && abbreviation.hasCode) {
      entry.read(abbreviation);
      reader.add(entry, position);
    } else if (abbreviation != null) {
      entry.skip(abbreviation);
    }
  }

  @Nullable InlineTree at(long address) {
    long position = positions.highest(address);
    if (position != lastPosition) {
      last = position == RangeMap.NONE ? null : new InlineTree(unit, position, code);
      lastPosition = position;
    }
    return last;
  }
}
