package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import dev.inquest.symbols.lookup.Longs;
import dev.inquest.symbols.lookup.RangeMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The DBI stream: the image's sections, and which object file gave each part of them. LLVM's "The
 * PDB File Format" describes it: a header that gives the size of each substream, then the
 * substreams.
 */
final class Dbi {
  static final long NOWHERE = Long.MIN_VALUE;

  private static final int ALIGNMENT = 16;
  private static final int HEADER = 64;
  private static final int SECTION_HEADER = 40;
  private static final int SECTION_RVA = 12;
  private static final int MACHINE_X86 = 0x14c;

  // Offsets in the header.
  private static final int MODULES_SIZE = 24;
  private static final int CONTRIBUTIONS_SIZE = 28;
  private static final int SECTION_MAP_SIZE = 32;
  private static final int FILES_SIZE = 36;
  private static final int TYPE_SERVERS_SIZE = 40;
  private static final int EXTRAS_SIZE = 48;
  private static final int EDIT_AND_CONTINUE_SIZE = 52;
  private static final int MACHINE = 58;

  // Places in the last substream, which lists the numbers of further streams.
  private static final int TO_ORIGINAL = 3;
  private static final int SECTIONS = 5;
  private static final int ORIGINAL_SECTIONS = 10;

  private static final int LONG_CONTRIBUTIONS = 0xeffe0000 + 20140516;

  /** The stream of an object file: its symbols, then old-style lines, then lines. */
  record Module(int stream, long symbolsSize, long oldLinesSize, long linesSize) {}

  /** A piece of a section that one object file gave. */
  record Contribution(long start, Module module) {}

  final boolean isX86;

  private final Bytes sections;
  private final Bytes toOriginal;
  private final List<Module> modules = new ArrayList<>();
  private final Map<String, Module> byName = new HashMap<>();
  private final Longs starts = new Longs();
  private final Longs owners = new Longs();
  private final RangeMap contributions;

  Dbi(Msf msf, MsfStream stream) {
    Bytes header = stream.read(0, HEADER);
    isX86 = header.u16(MACHINE) == MACHINE_X86;
    long modulesSize = header.u32(MODULES_SIZE);
    long others =
        header.u32(CONTRIBUTIONS_SIZE)
            + header.u32(SECTION_MAP_SIZE)
            + header.u32(FILES_SIZE)
            + header.u32(TYPE_SERVERS_SIZE)
            + header.u32(EDIT_AND_CONTINUE_SIZE);
    Bytes extras = stream.read(HEADER + modulesSize + others, header.u32(EXTRAS_SIZE));
    toOriginal = extra(msf, extras, TO_ORIGINAL);
    sections = extra(msf, extras, toOriginal.size() > 0 ? ORIGINAL_SECTIONS : SECTIONS);
    for (var in = new Cursor(stream.read(HEADER, modulesSize), 0); in.hasMore(); in.align(4)) {
      modules.add(new Module(in.skip(34).u16(), in.u32(), in.u32(), in.u32()));
      byName.put(in.skip(16).cString().toLowerCase(Locale.ROOT), modules.getLast());
      in.skipCString();
    }
    contributions =
        readContributions(stream.read(HEADER + modulesSize, header.u32(CONTRIBUTIONS_SIZE)));
  }

  private static Bytes extra(Msf msf, Bytes numbers, int index) {
    return numbers.has(2L * index, 2) ? msf.stream(numbers.u16(2L * index)).all() : Bytes.EMPTY;
  }

  private RangeMap readContributions(Bytes table) {
    var ranges = new RangeMap.Builder();
    int size = table.size() > 0 && table.i32(0) == LONG_CONTRIBUTIONS ? 32 : 28;
    for (var in = new Cursor(table, 4); in.remaining() >= size; in.skip(size - 18L)) {
      long start = address(in.u16(), in.skip(2).u32());
      long length = in.u32();
      int module = in.skip(4).u16();
      if (module < modules.size()) {
        ranges.add(start, start + length, starts.size());
        starts.add(start);
        owners.add(module);
      }
    }
    return ranges.build();
  }

  /** The offset from the image's base of a place in a section, or {@link #NOWHERE}. */
  long address(int section, long offset) {
    long header = (section - 1L) * SECTION_HEADER;
    return sections.has(header, SECTION_HEADER)
        ? sections.u32(header + SECTION_RVA) + offset
        : NOWHERE;
  }

  /** Some Windows libraries were rearranged after linking; their PDBs keep the old addresses. */
  long original(long address) {
    if (toOriginal.size() == 0) {
      return address;
    }
    long index = BinarySearch.floor(toOriginal.size() / 8, i -> toOriginal.u32(8 * i), address);
    long target = index < 0 ? 0 : toOriginal.u32(8 * index + 4);
    return target == 0 ? -1 : target + address - toOriginal.u32(8 * index);
  }

  @Nullable Module moduleNamed(String name) {
    return byName.get(name.toLowerCase(Locale.ROOT));
  }

  /** The few bytes that pad a piece to the alignment of functions count as its own. */
  @Nullable Contribution contributionAt(long address) {
    int index = -1;
    for (int back = 0; index < 0 && back <= Math.floorMod(address, ALIGNMENT); back++) {
      index = (int) contributions.lowest(address - back);
    }
    return index < 0
        ? null
        : new Contribution(starts.get(index), modules.get((int) owners.get(index)));
  }
}
