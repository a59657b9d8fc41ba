package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Elf;
import dev.inquest.binary.FileKind;
import dev.inquest.binary.Identity;
import dev.inquest.binary.Lazy;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.binary.MalformedData;
import dev.inquest.binary.Section;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.breakpad.BreakpadFile;
import dev.inquest.symbols.dwarf.Dwarf;
import dev.inquest.symbols.lookup.SymbolSource;
import dev.inquest.symbols.lookup.SymbolTable;
import dev.inquest.symbols.pdb.Pdb;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binary, PDB or Breakpad file. It has either {@link #binary} or {@link #source}. */
final class SymbolFile {
  /** A byte order mark and "M", as Windows PowerShell writes the output of dump_syms. */
  private static final int UTF_16_MODULE = 0x004dfeff;

  final Path path;
  final Bytes bytes;
  final Identity identity;
  final @Nullable Binary binary;
  final @Nullable SymbolSource source;

  private final long imageBase;
  private final Lazy<List<LinkerSymbol>> symbols = new Lazy<>(this::readSymbols);
  private final Lazy<SymbolTable> table = new Lazy<>(() -> new SymbolTable(symbols()));

  private SymbolFile(
      Path path,
      Bytes bytes,
      Identity identity,
      @Nullable Binary binary,
      @Nullable SymbolSource source) {
    this.path = path;
    this.bytes = bytes;
    this.identity = identity;
    this.binary = binary;
    this.source = source;
    imageBase = binary == null ? 0 : binary.imageBase();
  }

  /** Maps a file, and never a pipe or device, which could block. */
  static Bytes map(Path path) {
    if (!Files.isRegularFile(path)) {
      throw new UserError(Files.exists(path) ? "not a regular file" : "no such file");
    }
    try {
      return Bytes.map(path);
    } catch (IOException e) {
      throw new UserError(
          e instanceof AccessDeniedException
              ? "permission denied"
              : "it cannot be read: " + e.getMessage(),
          e);
    }
  }

  /**
   * One for each processor of a universal file.
   *
   * @throws UserError with the reason, if it cannot be used
   */
  static List<SymbolFile> open(Path path) {
    Bytes bytes = map(path);
    FileKind kind = FileKind.of(bytes).orElse(null);
    if (kind == FileKind.PDB) {
      var pdb = new Pdb(bytes);
      return List.of(new SymbolFile(path, bytes, pdb.identity(), null, pdb));
    }
    if (kind == FileKind.BREAKPAD) {
      var breakpad = new BreakpadFile(bytes);
      return List.of(new SymbolFile(path, bytes, breakpad.identity(), null, breakpad));
    }
    var files = new ArrayList<SymbolFile>();
    for (Binary binary : Binary.in(bytes)) {
      // Reject a truncated or corrupt file now, while the search can still find another.
      var _ = binary.sections();
      if (!(binary instanceof Elf elf && elf.isCore())) {
        files.add(new SymbolFile(path, bytes, binary.identity(), binary, null));
      }
    }
    if (bytes.size() > 4 && bytes.i32(0) == UTF_16_MODULE) {
      throw new MalformedData("it was saved as UTF-16, and a Breakpad file must be UTF-8");
    }
    if (files.isEmpty()) {
      throw new MalformedData("not an executable, library, debug file, PDB or Breakpad file");
    }
    return files;
  }

  boolean hasCode() {
    if (binary != null) {
      for (Section section : binary.sections()) {
        if (section.code() && section.stored().size() > 0) {
          return true;
        }
      }
    }
    return false;
  }

  boolean hasLines() {
    return binary == null || Dwarf.isIn(binary);
  }

  String format() {
    return source instanceof Pdb ? "PDB" : source != null ? "Breakpad" : "DWARF";
  }

  List<LinkerSymbol> symbols() {
    return symbols.get();
  }

  /** The symbol that reaches an offset from the module's base. */
  @Nullable LinkerSymbol symbolAt(long offset) {
    return table.get().at(imageBase + offset);
  }

  boolean startsSymbol(long offset) {
    LinkerSymbol symbol = symbolAt(offset);
    return symbol != null && symbol.address() == imageBase + offset;
  }

  private List<LinkerSymbol> readSymbols() {
    return binary == null ? List.of() : binary.symbols();
  }
}
