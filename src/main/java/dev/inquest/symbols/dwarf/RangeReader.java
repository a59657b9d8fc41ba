package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.dwarf.Sections.Part;
import dev.inquest.symbols.lookup.RangeMap;

/** Reads an entry's address ranges: low and high pc, .debug_ranges, or .debug_rnglists. */
final class RangeReader {
  // Values of DW_RLE_.
  private static final int END = 0;
  private static final int BASE_ADDRESSX = 1;
  private static final int STARTX_ENDX = 2;
  private static final int STARTX_LENGTH = 3;
  private static final int OFFSET_PAIR = 4;
  private static final int BASE_ADDRESS = 5;
  private static final int START_END = 6;
  private static final int START_LENGTH = 7;

  private final Unit unit;
  private final CodeBounds code;
  private final RangeMap.Builder ranges;
  private final Cursor in;
  private final long unitBase;
  private final int addressSize;

  RangeReader(Unit unit, CodeBounds code, RangeMap.Builder ranges) {
    this.unit = unit;
    this.code = code;
    this.ranges = ranges;
    Unit linked = unit.linked();
    in =
        unit.forms.version() >= 5
            ? unit.file.sections.cursor(Part.RANGE_LISTS, 0)
            : linked.file.sections.cursor(Part.RANGES, 0);
    unitBase = linked.address(linked.root, Attribute.LOW_PC);
    addressSize = unit.forms.addressSize();
  }

  void add(EntryReader entry, long value) {
    if (entry.has(Attribute.LOW_PC) && entry.has(Attribute.HIGH_PC)) {
      long start = unit.address(entry, Attribute.LOW_PC);
      int form = entry.form(Attribute.HIGH_PC);
      boolean absolute = form == Forms.ADDR || Forms.isAddressIndex(form);
      add(start, unit.address(entry, Attribute.HIGH_PC) + (absolute ? 0 : start), value);
    } else if (entry.has(Attribute.RANGES)) {
      in.seek(listPosition(entry));
      if (unit.forms.version() >= 5) {
        addList(value);
      } else {
        addPairs(value);
      }
    }
  }

  private void add(long start, long end, long value) {
    if (code.holds(start)) {
      ranges.add(start, end, value);
    }
  }

  private long listPosition(EntryReader entry) {
    long value = entry.value(Attribute.RANGES);
    if (entry.form(Attribute.RANGES) != Forms.RNGLISTX) {
      return value + (unit.isSplit() ? unit.linked().root.value(Attribute.GNU_RANGES_BASE) : 0);
    }
    int size = unit.forms.offsetSize();
    long afterHeader = 4L + 2L * size;
    long table = unit.isSplit() ? afterHeader : unit.root.value(Attribute.RNGLISTS_BASE);
    return table + in.seek(table + value * size).unsigned(size);
  }

  private void addPairs(long value) {
    long base = unitBase;
    long selectsBase = -1L >>> (64 - 8 * addressSize);
    while (true) {
      long start = in.unsigned(addressSize);
      long end = in.unsigned(addressSize);
      if (start == 0 && end == 0) {
        return;
      } else if (start == selectsBase) {
        base = end;
      } else {
        addRelative(base, start, end, value);
      }
    }
  }

  private void addList(long value) {
    long base = unitBase;
    for (int kind; (kind = in.u8()) != END; ) {
      switch (kind) {
        case BASE_ADDRESSX -> base = unit.addressAt(in.uleb());
        case BASE_ADDRESS -> base = in.unsigned(addressSize);
        case OFFSET_PAIR -> addRelative(base, in.uleb(), in.uleb(), value);
        case STARTX_ENDX -> add(unit.addressAt(in.uleb()), unit.addressAt(in.uleb()), value);
        case START_END -> add(in.unsigned(addressSize), in.unsigned(addressSize), value);
        case STARTX_LENGTH, START_LENGTH -> {
          long start = kind == STARTX_LENGTH ? unit.addressAt(in.uleb()) : in.unsigned(addressSize);
          add(start, start + in.uleb(), value);
        }
        default -> throw new MalformedData("corrupt: unknown kind of DWARF range " + kind);
      }
    }
  }

  private void addRelative(long base, long start, long end, long value) {
    if (base == unitBase || code.holds(base)) {
      add(base + start, base + end, value);
    }
  }
}
