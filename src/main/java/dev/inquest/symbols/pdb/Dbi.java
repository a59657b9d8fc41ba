package dev.inquest.symbols.pdb;

import dev.inquest.binary.BinarySearch;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The DBI stream: the image's sections, and which object file contributed each part of them. LLVM's
 * "The PDB File Format" describes it: a header that gives the size of each substream, then the
 * substreams.
 */
final class Dbi {
  static final long NOWHERE = Long.MIN_VALUE;

  private static final int FUNCTION_ALIGNMENT = 16;
  static final int HEADER = 64;
  private static final int SECTION_HEADER = 40;
  private static final int SECTION_RVA = 12;
  private static final int MACHINE_X86 = 0x14c;

  // Offsets in the header.
  static final int AGE = 8;
  static final int PUBLICS_STREAM = 16;
  static final int SYMBOL_RECORDS_STREAM = 20;
  private static final int MODULES_SIZE = 24;
  private static final int CONTRIBUTIONS_SIZE = 28;
  private static final int SECTION_MAP_SIZE = 32;
  private static final int FILES_SIZE = 36;
  private static final int TYPE_SERVERS_SIZE = 40;
  private static final int DEBUG_HEADER_SIZE = 48;
  private static final int EDIT_AND_CONTINUE_SIZE = 52;
  private static final int MACHINE = 58;

  // Indexes in the optional debug header, the last substream, which lists further streams.
  private static final int OMAP_TO_SOURCE = 3;
  private static final int SECTIONS = 5;
  private static final int ORIGINAL_SECTIONS = 10;

  // Offsets in a module's entry, which ends with two names.
  private static final int MODULE_STREAM = 34;
  private static final int MODULE_NAME = 64;

  // Offsets in a section contribution. Version 2 adds a field at the end.
  private static final int CONTRIBUTION_OFFSET = 4;
  private static final int CONTRIBUTION_LENGTH = 8;
  private static final int CONTRIBUTION_MODULE = 16;
  private static final int CONTRIBUTION_SIZE = 28;
  private static final int CONTRIBUTION_SIZE_V2 = 32;
  private static final int CONTRIBUTIONS_V2 = 0xeffe0000 + 20140516;

  /** An OMAP entry is an address, and the address that it maps to. */
  private static final int OMAP_ENTRY_SIZE = 8;

  /** The stream of an object file: its symbols, then old-style lines, then lines. */
  record Module(int stream, long symbolsSize, long oldLinesSize, long linesSize) {}

  /** The part of a section that one object file contributed. */
  record Contribution(long start, Module module) {}

  final boolean isX86;

  private final Bytes sections;
  private final Bytes toOriginal;
  private final List<Module> modules = new ArrayList<>();
  private final Map<String, Module> byName = new HashMap<>();
  private final MsfStream stream;
  private final long firstContribution;
  private final int contributionSize;
  private final long contributionCount;

  Dbi(Msf msf, MsfStream stream) {
    this.stream = stream;
    Bytes header = stream.read(0, HEADER);
    isX86 = header.u16(MACHINE) == MACHINE_X86;
    long modulesSize = header.u32(MODULES_SIZE);
    long others =
        header.u32(CONTRIBUTIONS_SIZE)
            + header.u32(SECTION_MAP_SIZE)
            + header.u32(FILES_SIZE)
            + header.u32(TYPE_SERVERS_SIZE)
            + header.u32(EDIT_AND_CONTINUE_SIZE);
    Bytes extras = stream.read(HEADER + modulesSize + others, header.u32(DEBUG_HEADER_SIZE));
    toOriginal = extra(msf, extras, OMAP_TO_SOURCE);
    sections = extra(msf, extras, toOriginal.size() > 0 ? ORIGINAL_SECTIONS : SECTIONS);
    for (var in = new Cursor(stream.read(HEADER, modulesSize), 0); in.hasMore(); in.align(4)) {
      long entry = in.position();
      modules.add(new Module(in.skip(MODULE_STREAM).u16(), in.u32(), in.u32(), in.u32()));
      byName.put(
          in.seek(entry + MODULE_NAME).cString().toLowerCase(Locale.ROOT), modules.getLast());
      in.skipCString();
    }
    long size = header.u32(CONTRIBUTIONS_SIZE);
    boolean v2 =
        size > 0 && stream.u32(HEADER + modulesSize) == Integer.toUnsignedLong(CONTRIBUTIONS_V2);
    firstContribution = HEADER + modulesSize + Integer.BYTES;
    contributionSize = v2 ? CONTRIBUTION_SIZE_V2 : CONTRIBUTION_SIZE;
    contributionCount = Math.max(size - Integer.BYTES, 0) / contributionSize;
  }

  private static Bytes extra(Msf msf, Bytes numbers, int index) {
    return numbers.has(2L * index, 2) ? msf.stream(numbers.u16(2L * index)).all() : Bytes.EMPTY;
  }

  /** The offset from the image's base of a place in a section, or {@link #NOWHERE}. */
  long address(int section, long offset) {
    long header = (section - 1L) * SECTION_HEADER;
    return sections.has(header, SECTION_HEADER)
        ? sections.u32(header + SECTION_RVA) + offset
        : NOWHERE;
  }

  /** As {@link #address}, for a sorted table. Absolute symbols, in no section, come last. */
  long sortKey(int section, long offset) {
    long address = address(section, offset);
    return address == NOWHERE && section != 0 ? Long.MAX_VALUE : address;
  }

  /** Some Windows libraries were rearranged after linking; their PDBs keep the old addresses. */
  long original(long address) {
    if (toOriginal.size() == 0) {
      return address;
    }
    long index =
        BinarySearch.floor(
            toOriginal.size() / OMAP_ENTRY_SIZE, i -> toOriginal.u32(OMAP_ENTRY_SIZE * i), address);
    long entry = OMAP_ENTRY_SIZE * index;
    long target = index < 0 ? 0 : toOriginal.u32(entry + Integer.BYTES);
    return target == 0 ? -1 : target + address - toOriginal.u32(entry);
  }

  @Nullable Module moduleNamed(String name) {
    return byName.get(name.toLowerCase(Locale.ROOT));
  }

  /**
   * Searches the table in place: it is sorted by address, and can be a quarter of the file. The
   * padding after a contribution, up to the alignment of functions, counts as part of it.
   */
  @Nullable Contribution contributionAt(long address) {
    for (long i = BinarySearch.floor(contributionCount, this::contributionStart, address);
        i >= 0;
        i--) {
      long entry = firstContribution + i * contributionSize;
      long length = stream.u32(entry + CONTRIBUTION_LENGTH);
      if (length > 0) {
        long start = contributionStart(i);
        int module = stream.u16(entry + CONTRIBUTION_MODULE);
        boolean holds = start + length > (address & -FUNCTION_ALIGNMENT) && module < modules.size();
        return holds ? new Contribution(start, modules.get(module)) : null;
      }
    }
    return null;
  }

  private long contributionStart(long index) {
    long entry = firstContribution + index * contributionSize;
    return sortKey(stream.u16(entry), stream.u32(entry + CONTRIBUTION_OFFSET));
  }
}
