package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A Windows executable or DLL: Microsoft's "PE Format". A DOS stub points to a signature, which the
 * COFF header and the optional header follow. The latter ends with the data directories.
 */
public final class Pe implements Binary {
  private static final int DOS_MAGIC = 0x5a4d;
  private static final int SIGNATURE_POINTER = 0x3c;
  private static final int SIGNATURE = 0x4550;
  private static final int PE32_PLUS = 0x20b;

  // Offsets in the optional header.
  private static final int IMAGE_BASE = 28;
  private static final int IMAGE_BASE_PLUS = 24;
  private static final int IMAGE_SIZE = 56;
  private static final int DIRECTORY_COUNT = 92;
  private static final int DIRECTORY_COUNT_PLUS = 108;

  // Offsets in an entry of the debug directory.
  private static final int DEBUG_TYPE = 12;
  private static final int DEBUG_DATA_SIZE = 16;
  private static final int DEBUG_DATA_RVA = 20;
  private static final int DEBUG_DATA_OFFSET = 24;
  private static final int DEBUG_ENTRY_SIZE = 28;

  // Offsets in the export directory.
  private static final int EXPORT_NAME_COUNT = 24;
  private static final int EXPORT_ADDRESSES = 28;
  private static final int EXPORT_NAMES = 32;
  private static final int EXPORT_ORDINALS = 36;

  private static final int JMP_NEAR = 0xe9;
  private static final int JMP_SIZE = 5;

  // Numbers of data directories.
  private static final int EXPORTS = 0;
  private static final int EXCEPTIONS = 3;
  private static final int DEBUG = 6;

  private static final int CODE_VIEW = 2;

  private final Bytes file;
  private final Coff coff;
  private final long header;
  private final long optionalHeader;
  private final boolean wide;
  private final boolean loaded;
  private final long imageBase;
  private final List<Section> sections;

  private Pe(Bytes file, boolean loaded) {
    if (!isPe(file)) {
      throw new MalformedData("not a PE file");
    }
    this.loaded = loaded;
    this.file = file;
    header = file.u32(SIGNATURE_POINTER) + 4;
    coff = new Coff(file, header);
    optionalHeader = header + Coff.HEADER_SIZE;
    wide = file.u16(optionalHeader) == PE32_PLUS;
    imageBase =
        wide ? file.u64(optionalHeader + IMAGE_BASE_PLUS) : file.u32(optionalHeader + IMAGE_BASE);
    sections = coff.sections(imageBase, loaded);
  }

  public static Pe of(Bytes file) {
    return new Pe(file, false);
  }

  /** An image as it lay in a process's memory, from its base on. It may be cut short. */
  public static Pe loaded(Bytes memory) {
    return new Pe(memory, true);
  }

  static boolean isPe(Bytes file) {
    return file.size() > SIGNATURE_POINTER + 4
        && file.u16(0) == DOS_MAGIC
        && file.has(file.u32(SIGNATURE_POINTER), 4)
        && file.i32(file.u32(SIGNATURE_POINTER)) == SIGNATURE;
  }

  @Override
  public Cpu cpu() {
    return coff.cpu();
  }

  @Override
  public long imageBase() {
    return imageBase;
  }

  @Override
  public List<Section> sections() {
    return sections;
  }

  @Override
  public Identity identity() {
    Bytes entries = directory(DEBUG);
    Bytes codeView = Bytes.EMPTY;
    for (long at = 0;
        entries.has(at, DEBUG_ENTRY_SIZE) && codeView.size() == 0;
        at += DEBUG_ENTRY_SIZE) {
      if (entries.i32(at + DEBUG_TYPE) == CODE_VIEW) {
        codeView =
            file.slice(
                entries.u32(at + (loaded ? DEBUG_DATA_RVA : DEBUG_DATA_OFFSET)),
                entries.u32(at + DEBUG_DATA_SIZE));
      }
    }
    return Identity.ofPe(
        file.i32(header + Coff.TIME_STAMP), file.i32(optionalHeader + IMAGE_SIZE), codeView);
  }

  /** The function table, {@code .pdata}. */
  public PeFunctions functions() {
    return new PeFunctions(this, directory(EXCEPTIONS));
  }

  /** True if it has a COFF symbol table, as MinGW's files do. */
  public boolean hasSymbolTable() {
    return coff.hasSymbols();
  }

  /** MinGW's symbol table if there is one, and the exports. */
  @Override
  public List<LinkerSymbol> symbols() {
    var symbols = new ArrayList<LinkerSymbol>(loaded ? List.of() : coff.symbols(sections));
    Bytes exports = directory(EXPORTS);
    if (exports.size() == 0) {
      return symbols;
    }
    Bytes addresses = bytesAt(imageBase + exports.u32(EXPORT_ADDRESSES));
    Bytes names = bytesAt(imageBase + exports.u32(EXPORT_NAMES));
    Bytes ordinals = bytesAt(imageBase + exports.u32(EXPORT_ORDINALS));
    PeFunctions functions = functions();
    for (long i = 0; i < exports.u32(EXPORT_NAME_COUNT); i++) {
      long rva = addresses.u32(4L * ordinals.u16(2 * i));
      Bytes name = bytesAt(imageBase + names.u32(4 * i));
      long body = jumpTarget(rva).orElse(rva);
      long size = functions.sizeAt(body);
      symbols.add(
          new LinkerSymbol(
              name,
              0,
              imageBase + rva,
              body == rva ? Math.max(size, 1) : JMP_SIZE,
              true,
              Scope.GLOBAL,
              null));
      if (body != rva && size > 0) {
        symbols.add(new LinkerSymbol(name, 0, imageBase + body, size, true, Scope.GLOBAL, null));
      }
    }
    return symbols;
  }

  /** An incremental link exports thunks: a table of jumps to the real functions. */
  private Optional<Long> jumpTarget(long rva) {
    Bytes code = bytesAt(imageBase + rva);
    Bytes before = bytesAt(imageBase + rva - JMP_SIZE);
    boolean inTable =
        cpu() == Cpu.X86_64
            && code.size() > JMP_SIZE
            && before.size() > 0
            && code.u8(0) == JMP_NEAR
            && (code.u8(JMP_SIZE) == JMP_NEAR || before.u8(0) == JMP_NEAR);
    return inTable ? Optional.of(rva + JMP_SIZE + code.i32(1)) : Optional.empty();
  }

  private Bytes directory(int index) {
    long count = optionalHeader + (wide ? DIRECTORY_COUNT_PLUS : DIRECTORY_COUNT);
    long entry = count + 4 + 8L * index;
    if (index >= file.u32(count) || file.u32(entry) == 0) {
      return Bytes.EMPTY;
    }
    Bytes rest = bytesAt(imageBase + file.u32(entry));
    return rest.slice(0, Math.min(rest.size(), file.u32(entry + 4)));
  }
}
