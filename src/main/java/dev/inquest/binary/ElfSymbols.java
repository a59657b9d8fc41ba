package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;

/** Reads an ELF file's full symbol table or, if it was stripped, its dynamic one. */
final class ElfSymbols {
  private static final int SHT_SYMTAB = 2;
  private static final int SHT_DYNSYM = 11;
  private static final int SYM32_SIZE = 16;
  private static final int SYM64_SIZE = 24;

  // st_info has the binding in its high four bits, and the type in its low four.
  private static final int STB_LOCAL = 0;
  private static final int STT_NOTYPE = 0;
  private static final int STT_FUNC = 2;
  private static final int STT_SECTION = 3;
  private static final int STT_FILE = 4;
  private static final int STT_TLS = 6;

  private static final int STV_MASK = 3;
  private static final int STV_INTERNAL = 1;
  private static final int STV_HIDDEN = 2;
  private static final int SHN_UNDEF = 0;
  private static final int SHN_LORESERVE = 0xff00;

  private ElfSymbols() {}

  static List<LinkerSymbol> read(Elf elf, ElfSections table) {
    for (int type : new int[] {SHT_SYMTAB, SHT_DYNSYM}) {
      for (int i = 0; i < table.headers().size(); i++) {
        if (table.headers().get(i).type() == type) {
          return read(elf, table, i, type == SHT_SYMTAB);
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
    while (in.remaining() >= (wide ? SYM64_SIZE : SYM32_SIZE)) {
      long name = in.u32();
      long address = wide ? 0 : in.u32();
      long size = wide ? 0 : in.u32();
      int info = in.u8();
      int visibility = in.u8() & STV_MASK;
      int section = in.u16();
      if (wide) {
        address = in.u64();
        size = in.u64();
      }
      int type = info & 0xf;
      if (type == STT_FILE) {
        file = names.cString(name);
      }
      if (section == SHN_UNDEF
          || name == 0
          || type == STT_FILE
          || type == STT_SECTION
          || isMappingSymbol(type, names, name)) {
        continue;
      }
      address &= thumb && type == STT_FUNC ? ~1 : ~0; // The low bit marks Thumb code.
      var home = section < Math.min(headers.size(), SHN_LORESERVE) ? headers.get(section) : null;
      boolean sized = size != 0;
      if (home == null || !home.loaded() || type == STT_TLS) {
        size = 0;
      } else if (!sized) {
        // A label runs on to the next symbol, unless stripping may have removed that one.
        size = Math.clamp(home.address() + home.size() - address, 0, full ? Long.MAX_VALUE : 1);
      }
      Scope scope =
          info >> 4 == STB_LOCAL
              ? Scope.LOCAL
              : visibility == STV_INTERNAL || visibility == STV_HIDDEN
                  ? Scope.HIDDEN
                  : Scope.GLOBAL;
      symbols.add(
          new LinkerSymbol(
              names, name, address, size, sized, scope, scope == Scope.LOCAL ? file : null));
    }
    return symbols;
  }

  /** ARM and RISC-V mark runs of code and data with symbols such as {@code $x}. */
  private static boolean isMappingSymbol(int type, Bytes names, long name) {
    return type == STT_NOTYPE && (names.u8(name) == '$' || names.u8(name) == '.');
  }
}
