package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.pdb.InlineSite.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines of one object file, and where its inlined functions were declared. A table of lines is
 * a header, then a block for each source file: its rows, then optionally their columns (cvinfo.h).
 */
final class ModuleLines {
  // Offsets in CV_DebugSLinesHeader_t.
  private static final int CODE_OFFSET = 0;
  private static final int CODE_SECTION = 4;
  private static final int FLAGS = 6;
  private static final int CODE_SIZE = 8;
  private static final int FIRST_BLOCK = 12;

  private static final int HAVE_COLUMNS = 1;
  private static final int BLOCK_HEADER_SIZE = 12;
  private static final int COLUMN_SIZE = 4;

  // A row is an offset in the code, then a line number with flags above it.
  private static final int ROW_SIZE = 8;
  private static final int ROW_LINE = 4;
  private static final int LINE_MASK = 0xffffff;

  // Line numbers that only tell a debugger how to step through compiler-generated code.
  private static final int ALWAYS_STEP_INTO = 0xfeefee;
  private static final int NEVER_STEP_INTO = 0xf00f00;

  private static final int INLINEES_WITH_EXTRA_FILES = 1;

  private final List<Subsection> subsections;
  private final Dbi dbi;
  private final Bytes fileNames;
  private final RangeMap tables;
  private final Map<Long, Place> declarations = new HashMap<>();
  private Bytes checksums = Bytes.EMPTY;

  ModuleLines(List<Subsection> subsections, Dbi dbi, Bytes fileNames) {
    this.subsections = subsections;
    this.dbi = dbi;
    this.fileNames = fileNames;
    var ranges = new RangeMap.Builder();
    for (int i = 0; i < subsections.size(); i++) {
      Bytes part = subsections.get(i).data();
      switch (subsections.get(i).kind()) {
        case Subsection.LINES -> ranges.add(start(part), start(part) + part.u32(CODE_SIZE), i);
        case Subsection.CHECKSUMS -> checksums = part;
        case Subsection.INLINEES -> readDeclarations(new Cursor(part, 0));
        default -> {}
      }
    }
    tables = ranges.build();
  }

  private long start(Bytes table) {
    return dbi.address(table.u16(CODE_SECTION), table.u32(CODE_OFFSET));
  }

  private void readDeclarations(Cursor in) {
    boolean withExtraFiles = in.i32() == INLINEES_WITH_EXTRA_FILES;
    while (in.hasMore()) {
      declarations.putIfAbsent(in.u32(), new Place(in.u32(), in.i32()));
      in.skip(withExtraFiles ? Integer.BYTES * in.u32() : 0);
    }
  }

  Place declaration(long inlinee) {
    return declarations.getOrDefault(inlinee, new Place(-1, 0));
  }

  /** The place of an address in the procedure itself, without a name. */
  SourceFrame at(long address) {
    long index = tables.lowest(address);
    SourceFrame found = SourceFrame.named(null);
    if (index == RangeMap.NONE) {
      return found;
    }
    Bytes table = subsections.get((int) index).data();
    boolean withColumns = (table.u16(FLAGS) & HAVE_COLUMNS) != 0;
    long wanted = address - start(table);
    long nearest = -1;

    for (var in = new Cursor(table, FIRST_BLOCK); in.hasMore(); ) {
      long file = in.u32();
      long count = in.u32();
      Bytes rows = in.take(in.u32() - BLOCK_HEADER_SIZE);
      long row = BinarySearch.floor(count, i -> rows.u32(ROW_SIZE * i), wanted - 1);
      // Of several rows that start at this very address, the first opens the statement.
      row += row + 1 < count && rows.u32(ROW_SIZE * (row + 1)) == wanted ? 1 : 0;
      if (row >= 0 && rows.u32(ROW_SIZE * row) >= nearest) {
        nearest = rows.u32(ROW_SIZE * row);
        int column = withColumns ? rows.u16(ROW_SIZE * count + COLUMN_SIZE * row) : 0;
        found = frame(new Place(file, rows.i32(ROW_SIZE * row + ROW_LINE) & LINE_MASK), column);
      }
    }
    return found;
  }

  SourceFrame frame(Place place, int column) {
    if (!checksums.has(place.file(), 4) || fileNames.size() == 0) {
      return SourceFrame.named(null);
    }
    boolean marker = place.line() == ALWAYS_STEP_INTO || place.line() == NEVER_STEP_INTO;
    String file = fileNames.cString(checksums.u32(place.file()));
    return new SourceFrame(null, file, marker ? 0 : place.line(), column);
  }
}
