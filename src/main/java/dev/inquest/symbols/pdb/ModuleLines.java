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

/** The lines of one object file, and where its inlined functions were declared. */
final class ModuleLines {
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
        case Subsection.LINES -> ranges.add(start(part), start(part) + part.u32(8), i);
        case Subsection.CHECKSUMS -> checksums = part;
        case Subsection.INLINEES -> readDeclarations(new Cursor(part, 0));
        default -> {}
      }
    }
    tables = ranges.build();
  }

  private long start(Bytes table) {
    return dbi.address(table.u16(4), table.u32(0));
  }

  private void readDeclarations(Cursor in) {
    boolean withExtraFiles = in.i32() == 1;
    while (in.hasMore()) {
      declarations.putIfAbsent(in.u32(), new Place(in.u32(), in.i32()));
      in.skip(withExtraFiles ? 4 * in.u32() : 0);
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
    boolean withColumns = (table.u16(6) & 1) != 0;
    long wanted = address - start(table);
    long nearest = -1;
    // Each block has the rows of one source file.
    for (var in = new Cursor(table, 12); in.hasMore(); ) {
      long file = in.u32();
      long count = in.u32();
      Bytes rows = in.take(in.u32() - 12);
      long row = BinarySearch.floor(count, i -> rows.u32(8 * i), wanted - 1);
      // Of several rows that start at this very address, the first opens the statement.
      row += row + 1 < count && rows.u32(8 * row + 8) == wanted ? 1 : 0;
      if (row >= 0 && rows.u32(8 * row) >= nearest) {
        nearest = rows.u32(8 * row);
        int column = withColumns ? rows.u16(8 * count + 4 * row) : 0;
        found = frame(new Place(file, rows.i32(8 * row + 4) & 0xffffff), column);
      }
    }
    return found;
  }

  SourceFrame frame(Place place, int column) {
    if (!checksums.has(place.file(), 4) || fileNames.size() == 0) {
      return SourceFrame.named(null);
    }
    // These two lines only tell a debugger how to step through code that the compiler made up.
    boolean marker = place.line() == 0xfeefee || place.line() == 0xf00f00;
    String file = fileNames.cString(checksums.u32(place.file()));
    return new SourceFrame(null, file, marker ? 0 : place.line(), column);
  }
}
