package dev.inquest.binary;

import dev.inquest.binary.LinkerSymbol.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Windows executable or DLL. */
public final class Pe implements Binary {
  private static final int EXPORTS = 0;
  private static final int EXCEPTIONS = 3;
  private static final int DEBUG = 6;
  private static final int CODE_VIEW = 2;

  private final Bytes file;
  private final Coff coff;
  private final long header;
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
    header = file.u32(0x3c) + 4;
    coff = new Coff(file, header);
    wide = file.u16(header + 20) == 0x20b;
    imageBase = wide ? file.u64(header + 44) : file.u32(header + 48);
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
    return file.size() > 0x40
        && file.u16(0) == 0x5a4d
        && file.has(file.u32(0x3c), 4)
        && file.i32(file.u32(0x3c)) == 0x4550;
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
    for (long at = 0; entries.has(at, 28) && codeView.size() == 0; at += 28) {
      if (entries.i32(at + 12) == CODE_VIEW) {
        codeView = file.slice(entries.u32(at + (loaded ? 20 : 24)), entries.u32(at + 16));
      }
    }
    return Identity.ofPe(file.i32(header + 4), file.i32(header + 76), codeView);
  }

  /** The function table, {@code .pdata}. */
  public PeFunctions functions() {
    return new PeFunctions(this, directory(EXCEPTIONS));
  }

  /** MinGW's symbol table if there is one, and the exports. */
  @Override
  public List<LinkerSymbol> symbols() {
    var symbols = new ArrayList<LinkerSymbol>(loaded ? List.of() : coff.symbols(sections));
    Bytes exports = directory(EXPORTS);
    if (exports.size() == 0) {
      return symbols;
    }
    Bytes addresses = bytesAt(imageBase + exports.u32(28));
    Bytes names = bytesAt(imageBase + exports.u32(32));
    Bytes ordinals = bytesAt(imageBase + exports.u32(36));
    PeFunctions functions = functions();
    for (long i = 0; i < exports.u32(24); i++) {
      long rva = addresses.u32(4L * ordinals.u16(2 * i));
      Bytes name = bytesAt(imageBase + names.u32(4 * i));
      long body = jumpTarget(rva).orElse(rva);
      long size = functions.sizeAt(body);
      symbols.add(
          new LinkerSymbol(
              name,
              0,
              imageBase + rva,
              body == rva ? Math.max(size, 1) : 5,
              true,
              Scope.GLOBAL,
              null));
      if (body != rva && size > 0) {
        symbols.add(new LinkerSymbol(name, 0, imageBase + body, size, true, Scope.GLOBAL, null));
      }
    }
    return symbols;
  }

  /** An incremental link exports a row of jumps, each of which leads to the real function. */
  private Optional<Long> jumpTarget(long rva) {
    Bytes code = bytesAt(imageBase + rva);
    Bytes before = bytesAt(imageBase + rva - 5);
    boolean inRow =
        cpu() == Cpu.X86_64
            && code.size() > 5
            && before.size() > 0
            && code.u8(0) == 0xe9
            && (code.u8(5) == 0xe9 || before.u8(0) == 0xe9);
    return inRow ? Optional.of(rva + 5 + code.i32(1)) : Optional.empty();
  }

  private Bytes directory(int index) {
    long count = header + 20 + (wide ? 108 : 92);
    long entry = count + 4 + 8L * index;
    if (index >= file.u32(count) || file.u32(entry) == 0) {
      return Bytes.EMPTY;
    }
    Bytes rest = bytesAt(imageBase + file.u32(entry));
    return rest.slice(0, Math.min(rest.size(), file.u32(entry + 4)));
  }
}
