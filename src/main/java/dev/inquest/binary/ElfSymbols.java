package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;

/** Reads an ELF file's full symbol table or, if it was stripped, its dynamic one. */
final class ElfSymbols {
  private static final int FULL_TABLE = 2;
  private static final int DYNAMIC_TABLE = 11;
  private static final int NO_TYPE = 0;
  private static final int FUNCTION = 2;
  private static final int SECTION = 3;
  private static final int FILE = 4;
  private static final int THREAD_LOCAL = 6;
  private static final int FIRST_SPECIAL_SECTION = 0xff00;

  private ElfSymbols() {}

  static List<LinkerSymbol> read(Elf elf, ElfSections table) {
    for (int type : new int[] {FULL_TABLE, DYNAMIC_TABLE}) {
      for (int i = 0; i < table.headers().size(); i++) {
        if (table.headers().get(i).type() == type) {
          return read(elf, table, i, type == FULL_TABLE);
        }
      }
    }
    return List.of();
  }

  private static List<LinkerSymbol> read(Elf elf, ElfSections table, int index, boolean full) {
    List<ElfSections.Header> headers = table.headers();
    int link = headers.get(index).link();
    if (link < 0 || link >= headers.size()) {
      throw new MalformedData("corrupt: its symbols have no names");
    }
    Bytes names = table.sections().get(link).data();
    Cursor in = elf.cursor(table.sections().get(index).data(), 0);
    boolean wide = elf.wordSize() == 8;
    boolean thumb = elf.cpu() == Cpu.ARM;
    var symbols = new ArrayList<LinkerSymbol>();
    String file = null;
    while (in.remaining() >= (wide ? 24 : 16)) {
      long name = in.u32();
      long address = wide ? 0 : in.u32();
      long size = wide ? 0 : in.u32();
      int info = in.u8();
      int visibility = in.u8() & 3;
      int section = in.u16();
      if (wide) {
        address = in.u64();
        size = in.u64();
      }
      int type = info & 15;
      if (type == FILE) {
        file = names.cString(name);
      }
      if (section == 0
          || name == 0
          || type == FILE
          || type == SECTION
          || isMarker(type, names, name)) {
        continue;
      }
      address &= thumb && type == FUNCTION ? ~1 : ~0;
      var home =
          section < Math.min(headers.size(), FIRST_SPECIAL_SECTION) ? headers.get(section) : null;
      boolean sized = size != 0;
      if (home == null || !home.loaded() || type == THREAD_LOCAL) {
        size = 0;
      } else if (!sized) {
        // A label runs on to the next symbol, unless stripping may have removed that one.
        size = Math.clamp(home.address() + home.size() - address, 0, full ? Long.MAX_VALUE : 1);
      }
      Scope scope =
          info >> 4 == 0
              ? Scope.LOCAL
              : visibility == 1 || visibility == 2 ? Scope.HIDDEN : Scope.GLOBAL;
      symbols.add(
          new LinkerSymbol(
              names, name, address, size, sized, scope, scope == Scope.LOCAL ? file : null));
    }
    return symbols;
  }

  /** ARM and RISC-V mark runs of code and data with symbols such as {@code $x}. */
  private static boolean isMarker(int type, Bytes names, long name) {
    return type == NO_TYPE && (names.u8(name) == '$' || names.u8(name) == '.');
  }
}
