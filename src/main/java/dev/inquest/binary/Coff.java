package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * The header, sections and symbol table that Windows objects and PE files have in common:
 * Microsoft's "PE Format". An object made with {@code /bigobj} has a header of its own, which
 * winnt.h gives, and wider section numbers.
 */
public final class Coff {
  // Offsets in the header.
  private static final int MACHINE = 0;
  private static final int SECTION_COUNT = 2;
  private static final int SYMBOL_TABLE = 8;
  private static final int SYMBOL_COUNT = 12;
  private static final int OPTIONAL_HEADER_SIZE = 16;
  static final int TIME_STAMP = 4;
  static final int HEADER_SIZE = 20;

  // Offsets in the header of a big object. An import member has the same up to the machine.
  private static final int BIG_VERSION = 4;
  private static final int BIG_MACHINE = 6;
  private static final int BIG_SECTION_COUNT = 44;
  private static final int BIG_SYMBOL_TABLE = 48;
  private static final int BIG_SYMBOL_COUNT = 52;
  private static final int BIG_HEADER_SIZE = 56;
  private static final int IMPORT_NAME = 20;

  // Offsets in a symbol, which ends with its storage class and its count of auxiliary records.
  private static final int NAME_OFFSET = 4;
  private static final int VALUE = 8;
  private static final int SECTION_NUMBER = 12;
  private static final int SYMBOL_SIZE = 18;
  private static final int BIG_SYMBOL_SIZE = 20;

  private static final int SHORT_NAME_SIZE = 8;

  // Values of IMAGE_FILE_MACHINE_.
  private static final int I386 = 0x14c;
  private static final int AMD64 = 0x8664;
  private static final int ARMNT = 0x1c4;
  private static final int ARM64 = 0xaa64;
  private static final int ARM64EC = 0xa641;

  /** IMAGE_SCN_MEM_EXECUTE or IMAGE_SCN_CNT_CODE. */
  private static final int CODE = 0x20000020;

  // Values of IMAGE_SYM_CLASS_.
  private static final int EXTERNAL = 2;
  private static final int STATIC = 3;
  private static final int WEAK = 105;

  private final Bytes file;
  private final int machine;
  private final long sectionCount;
  private final long sectionTable;
  private final long symbolTable;
  private final long symbolCount;
  private final int symbolSize;

  Coff(Bytes file, long header) {
    this.file = file;
    boolean big = isAnonymous(file.from(header));
    machine = file.u16(header + (big ? BIG_MACHINE : MACHINE));
    sectionCount = big ? file.u32(BIG_SECTION_COUNT) : file.u16(header + SECTION_COUNT);
    sectionTable =
        big ? BIG_HEADER_SIZE : header + HEADER_SIZE + file.u16(header + OPTIONAL_HEADER_SIZE);
    symbolTable = file.u32(header + (big ? BIG_SYMBOL_TABLE : SYMBOL_TABLE));
    symbolCount = symbolTable == 0 ? 0 : file.u32(header + (big ? BIG_SYMBOL_COUNT : SYMBOL_COUNT));
    symbolSize = big ? BIG_SYMBOL_SIZE : SYMBOL_SIZE;
  }

  /** What an object defines, or the one name of a member of an import library. */
  public static List<LinkerSymbol> symbolsOf(Bytes object) {
    if (isAnonymous(object) && object.u16(BIG_VERSION) == 0) {
      return List.of(new LinkerSymbol(object, IMPORT_NAME, 0, 0, false, Scope.GLOBAL, null));
    }
    var coff = new Coff(object, 0);
    return coff.symbols(coff.sections(0, false));
  }

  static boolean isObject(Bytes bytes) {
    if (isAnonymous(bytes)) {
      return cpu(bytes.u16(BIG_MACHINE)) != Cpu.OTHER;
    }
    return cpu(bytes.u16(MACHINE)) != Cpu.OTHER
        && bytes.u16(OPTIONAL_HEADER_SIZE) == 0
        && bytes.has(bytes.u32(SYMBOL_TABLE), 0);
  }

  /**
   * True for an import member or a /bigobj object, which both start with the words 0 and 0xffff.
   */
  private static boolean isAnonymous(Bytes bytes) {
    return bytes.i32(0) == 0xffff0000;
  }

  boolean hasSymbols() {
    return symbolCount > 0;
  }

  Cpu cpu() {
    return cpu(machine);
  }

  private static Cpu cpu(int machine) {
    return switch (machine) {
      case I386 -> Cpu.X86;
      case AMD64 -> Cpu.X86_64;
      case ARMNT -> Cpu.ARM;
      case ARM64, ARM64EC -> Cpu.ARM64;
      default -> Cpu.OTHER;
    };
  }

  /** {@code loaded}: the bytes are an image in memory, or the start of one. */
  List<Section> sections(long imageBase, boolean loaded) {
    var sections = new ArrayList<Section>();
    Cursor in = new Cursor(file, sectionTable);
    for (long i = 0; i < sectionCount; i++) {
      String name =
          loaded ? in.paddedString(SHORT_NAME_SIZE) : longName(in.paddedString(SHORT_NAME_SIZE));
      long size = in.u32();
      long rva = in.u32();
      long storedSize = in.u32();
      long offset = in.u32();
      in.skip(12); // Relocations and line numbers.
      boolean code = (in.i32() & CODE) != 0;
      size = size == 0 ? storedSize : size;
      Bytes stored = Bytes.EMPTY;
      if (loaded && rva < file.size()) {
        stored = file.slice(rva, Math.min(size, file.size() - rva));
      } else if (!loaded && offset != 0) {
        stored = file.slice(offset, Math.min(size, storedSize));
      }
      sections.add(new Section(name, imageBase + rva, size, code, stored, Compression.NONE));
    }
    return sections;
  }

  /** A name longer than 8 bytes, as DWARF's are, is given as {@code /offset}. */
  private String longName(String name) {
    if (symbolTable == 0 || !name.startsWith("/") || !name.matches("/[0-9]+")) {
      return name;
    }
    return strings().cString(Integer.parseInt(name.substring(1)));
  }

  private Bytes strings() {
    return file.from(symbolTable + symbolCount * symbolSize);
  }

  List<LinkerSymbol> symbols(List<Section> sections) {
    var symbols = new ArrayList<LinkerSymbol>();
    Bytes strings = strings();
    for (long i = 0; i < symbolCount; i++) {
      long at = symbolTable + i * symbolSize;
      int section =
          symbolSize == BIG_SYMBOL_SIZE
              ? file.i32(at + SECTION_NUMBER)
              : file.u16(at + SECTION_NUMBER);
      int storage = file.u8(at + symbolSize - 2);
      i += file.u8(at + symbolSize - 1);
      boolean placed = section > 0 && section <= sections.size();
      if (storage != WEAK && !(placed && (storage == EXTERNAL || storage == STATIC))) {
        continue;
      }
      boolean inline = file.i32(at) != 0;
      Bytes names =
          inline ? Bytes.of(new Cursor(file, at).paddedString(SHORT_NAME_SIZE) + '\0') : strings;
      long name = inline ? 0 : file.u32(at + NAME_OFFSET);
      if (names.u8(name) != '.') {
        name += cpu() == Cpu.X86 && names.u8(name) == '_' ? 1 : 0;
        long offset = file.u32(at + VALUE);
        Section home = placed ? sections.get(section - 1) : null;
        symbols.add(
            new LinkerSymbol(
                names,
                name,
                home == null ? 0 : home.address() + offset,
                home == null ? 0 : Math.max(home.size() - offset, 0),
                false,
                storage == STATIC ? Scope.LOCAL : Scope.GLOBAL,
                null));
      }
    }
    return symbols;
  }
}
