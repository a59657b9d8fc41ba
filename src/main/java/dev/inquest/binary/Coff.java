package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;

/** The header, sections and symbol table that Windows objects and PE files have in common. */
public final class Coff {
  private static final int CODE = 0x20000020;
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
    machine = file.u16(header + (big ? 6 : 0));
    sectionCount = big ? file.u32(44) : file.u16(header + 2);
    sectionTable = big ? 56 : header + 20 + file.u16(header + 16);
    symbolTable = file.u32(header + (big ? 48 : 8));
    symbolCount = symbolTable == 0 ? 0 : file.u32(header + (big ? 52 : 12));
    symbolSize = big ? 20 : 18;
  }

  /** What an object defines, or the one name of a member of an import library. */
  public static List<LinkerSymbol> symbolsOf(Bytes object) {
    if (isAnonymous(object) && object.u16(4) == 0) {
      return List.of(new LinkerSymbol(object, 20, 0, 0, false, Scope.GLOBAL, null));
    }
    var coff = new Coff(object, 0);
    return coff.symbols(coff.sections(0, false));
  }

  static boolean isObject(Bytes bytes) {
    if (isAnonymous(bytes)) {
      return cpu(bytes.u16(6)) != Cpu.OTHER;
    }
    return cpu(bytes.u16(0)) != Cpu.OTHER && bytes.u16(16) == 0 && bytes.has(bytes.u32(8), 0);
  }

  /** Import members and objects with many sections start alike. */
  private static boolean isAnonymous(Bytes bytes) {
    return bytes.i32(0) == 0xffff0000;
  }

  Cpu cpu() {
    return cpu(machine);
  }

  private static Cpu cpu(int machine) {
    return switch (machine) {
      case 0x14c -> Cpu.X86;
      case 0x8664 -> Cpu.X86_64;
      case 0x1c4 -> Cpu.ARM;
      case 0xaa64, 0xa641 -> Cpu.ARM64;
      default -> Cpu.OTHER;
    };
  }

  /** {@code loaded}: the bytes are an image in memory, or the start of one. */
  List<Section> sections(long imageBase, boolean loaded) {
    var sections = new ArrayList<Section>();
    Cursor in = new Cursor(file, sectionTable);
    for (long i = 0; i < sectionCount; i++) {
      String name = loaded ? in.paddedString(8) : longName(in.paddedString(8));
      long size = in.u32();
      long rva = in.u32();
      long storedSize = in.u32();
      long offset = in.u32();
      boolean code = (in.skip(12).i32() & CODE) != 0;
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
      int section = symbolSize == 20 ? file.i32(at + 12) : file.u16(at + 12);
      int storage = file.u8(at + symbolSize - 2);
      i += file.u8(at + symbolSize - 1);
      boolean placed = section > 0 && section <= sections.size();
      if (storage != WEAK && !(placed && (storage == EXTERNAL || storage == STATIC))) {
        continue;
      }
      boolean inline = file.i32(at) != 0;
      Bytes names = inline ? Bytes.of(new Cursor(file, at).paddedString(8) + '\0') : strings;
      long name = inline ? 0 : file.u32(at + 4);
      if (names.u8(name) != '.') {
        name += cpu() == Cpu.X86 && names.u8(name) == '_' ? 1 : 0;
        long offset = file.u32(at + 8);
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
