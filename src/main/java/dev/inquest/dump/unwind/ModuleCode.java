package dev.inquest.dump.unwind;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.CallSites;
import dev.inquest.binary.Elf;
import dev.inquest.binary.Lazy;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.binary.MalformedData;
import dev.inquest.binary.Pe;
import dev.inquest.demangle.Demangler;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.symbols.ModuleSymbols;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be learned of one module's code, from the files that were found or from the dump. */
final class ModuleCode {
  private final DumpedModule module;
  private final ModuleSymbols symbols;
  private final @Nullable Binary image;
  private final long imageBase;
  private final boolean imageIsDumped;
  private final @Nullable BreakpadTable breakpad;
  private final List<Lazy<UnwindTable>> tables;
  private final Lazy<SymbolTable> dumpedNames;

  ModuleCode(DumpedModule module, ModuleSymbols symbols, Snapshot snapshot) {
    this.module = module;
    this.symbols = symbols;
    Binary found = symbols.image().orElse(null);
    Binary best = found != null ? found : dumpedImage(module, snapshot);
    image = best;
    imageBase = best == null ? 0 : best.imageBase();
    imageIsDumped = found == null && best != null;
    breakpad = symbols.breakpad().map(BreakpadTable::new).orElse(null);
    tables = UnwindTables.of(module, best, symbols, snapshot);
    dumpedNames = new Lazy<>(() -> new SymbolTable(best == null ? List.of() : best.symbols()));
  }

  /** The vdso has no file, and a full-memory minidump holds every DLL. */
  private static @Nullable Binary dumpedImage(DumpedModule module, Snapshot snapshot) {
    Bytes held = snapshot.memory().from(module.start());
    try {
      if (module.path().equals("[vdso]")) {
        Elf vdso = Elf.of(held);
        return vdso.sections().isEmpty() ? null : vdso;
      }
      boolean whole = held.size() >= module.size() / 2 && held.holds(0, "MZ");
      return whole ? Pe.loaded(held) : null;
    } catch (MalformedData e) {
      return null;
    }
  }

  /** Uses the first table that has a usable rule for the frame. */
  @Nullable Caller caller(Activation frame) {
    for (Lazy<UnwindTable> table : tables) {
      try {
        Caller caller = table.get().caller(frame, module.start());
        if (caller != null) {
          return caller;
        }
      } catch (MalformedData e) {
        // Another table, or a fallback, may still work.
      }
    }
    return null;
  }

  /** Whether a call could have left this address on the stack. True if that cannot be checked. */
  boolean mayReturnTo(long address) {
    long offset = address - module.start();
    if (image != null) {
      return CallSites.followsCall(image, imageBase + offset);
    }
    return (breakpad == null && !symbols.hasLines()) || functionAt(address - 1) != null;
  }

  /** The machine code from an address on; empty when there is no image. */
  Bytes codeAt(long address) {
    return image == null ? Bytes.EMPTY : image.bytesAt(imageBase + address - module.start());
  }

  long parameterSize(Activation frame) {
    return breakpad == null || frame.registers().arch() != Arch.X86
        ? 0
        : breakpad.parameterSize(frame.instruction() - module.start());
  }

  /** The outermost function at an address, as the symbols spell it. */
  @Nullable String functionAt(long address) {
    var frames = symbols.lookup(address - module.start());
    return frames.isEmpty() ? null : frames.getLast().name();
  }

  List<SourceFrame> sourceAt(long address) {
    return symbols.lookup(address - module.start());
  }

  @Nullable String nameAt(long address) {
    long offset = address - module.start();
    LinkerSymbol symbol = symbols.symbolAt(offset);
    if (symbol == null) {
      String function = functionAt(address);
      return function == null ? null : Demangler.shortForm(function);
    }
    long into = symbols.imageBase() + offset - symbol.address();
    return Demangler.shortForm(symbol.name()) + (into == 0 ? "" : "+0x" + Long.toHexString(into));
  }

  /** A name from the dump's own copy of the module, which symbolication does not see. */
  @Nullable String dumpedNameAt(long address) {
    if (image == null || !imageIsDumped || functionAt(address) != null) {
      return null;
    }
    try {
      LinkerSymbol symbol = dumpedNames.get().at(imageBase + address - module.start());
      return symbol == null ? null : symbol.name();
    } catch (MalformedData e) {
      return null;
    }
  }
}
