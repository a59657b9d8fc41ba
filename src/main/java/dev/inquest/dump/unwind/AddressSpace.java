package dev.inquest.dump.unwind;

import dev.inquest.binary.Bytes;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.RangeIndex;
import dev.inquest.dump.snapshot.Region;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.symbols.lookup.SourceFrame;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lies at each address of a dumped process. A module's files are sought on first need. */
public final class AddressSpace {
  private static final long SMALLEST_ARM64_SPACE = 1L << 36;

  private final Snapshot snapshot;
  private final SymbolFinder finder;
  private final RangeIndex<DumpedModule> modules;
  private final RangeIndex<Region> regions;
  private final IdentityHashMap<DumpedModule, ModuleCode> opened = new IdentityHashMap<>();
  private final long addressMask;

  public AddressSpace(Snapshot snapshot, SymbolFinder finder) {
    this.snapshot = snapshot;
    this.finder = finder;
    modules = new RangeIndex<>(snapshot.modules());
    regions = new RangeIndex<>(snapshot.regions());
    long highest = SMALLEST_ARM64_SPACE - 1;
    for (DumpedModule module : modules.all()) {
      highest |= module.end();
    }
    for (var range : snapshot.memory().ranges()) {
      highest |= range.end() - 1;
    }
    addressMask = snapshot.arch() == Arch.ARM64 ? -1L >>> Long.numberOfLeadingZeros(highest) : -1;
  }

  /** Removes pointer authentication's signature, which takes the bits that no address uses. */
  long stripSignature(long returnAddress) {
    return returnAddress & addressMask;
  }

  public @Nullable DumpedModule moduleAt(long address) {
    return modules.at(address);
  }

  @Nullable ModuleCode codeAt(long address) {
    DumpedModule module = modules.at(address);
    return module == null ? null : opened.computeIfAbsent(module, this::open);
  }

  private ModuleCode open(DumpedModule module) {
    return new ModuleCode(module, finder.find(module.described()), snapshot);
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /**
   * From an address on. Dumps leave out code and constants, so those come from the module's file.
   */
  public Bytes bytesAt(long address) {
    Bytes dumped = snapshot.memory().from(address);
    ModuleCode code = dumped.size() == 0 ? codeAt(address) : null;
    return code == null ? dumped : code.codeAt(address);
  }

  /** Reads a pointer. Like every read, it throws {@code MalformedData} where nothing is held. */
  public long word(long address) {
    return snapshot.arch().wordSize == 4 ? bytesAt(address).u32(0) : bytesAt(address).u64(0);
  }

  /** Up to a zero byte, or the first {@code limit} bytes. */
  public String text(long address, int limit) {
    Bytes bytes = bytesAt(address);
    int length = 0;
    while (length < limit && bytes.u8(length) != 0) {
      length++;
    }
    return bytes.utf8(0, length);
  }

  /** The function and the calls inlined into it at an address, innermost first. */
  public List<SourceFrame> sourceAt(long address) {
    ModuleCode code = codeAt(address);
    return code == null ? List.of() : code.sourceAt(address);
  }

  /** The function or global variable at an address, with the offset into it if that is known. */
  public @Nullable String nameAt(long address) {
    ModuleCode code = codeAt(address);
    return code == null ? null : code.nameAt(address);
  }

  /** Whether the address is in a module or in generated code, as far as the dump tells. */
  public boolean mayExecute(long address) {
    Region region = regions.at(address);
    return region != null ? region.executable() : modules.at(address) != null;
  }

  /** False if nothing is mapped there, or if the dump does not tell. */
  public boolean isMapped(long address) {
    return regions.at(address) != null
        || modules.at(address) != null
        || snapshot.memory().has(address, 1);
  }

  public boolean knowsProtections() {
    return !regions.all().isEmpty();
  }

  /**
   * Stricter than {@link #mayExecute}, for an address that no unwind rule gave: it must follow a
   * call.
   */
  boolean looksLikeReturnAddress(long address) {
    ModuleCode code = mayExecute(address - 1) ? codeAt(address - 1) : null;
    return code != null
        && (code.mayReturnTo(address)
            || SignalFrames.isTrampoline(code.codeAt(address), snapshot.arch()));
  }
}
