package dev.inquest.dump.unwind;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cpu;
import dev.inquest.binary.Elf;
import dev.inquest.binary.Lazy;
import dev.inquest.binary.Pe;
import dev.inquest.binary.Section;
import dev.inquest.dump.snapshot.Arch;
import dev.inquest.dump.snapshot.DumpedModule;
import dev.inquest.dump.snapshot.Memory;
import dev.inquest.dump.snapshot.Snapshot;
import dev.inquest.dump.unwind.FrameSection.Header;
import dev.inquest.symbols.ModuleSymbols;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The places where a module's unwind rules may be, best first. Each is opened when first asked. */
final class UnwindTables {
  private static final UnwindTable NONE = (_, _) -> null;

  private UnwindTables() {}

  static List<Lazy<UnwindTable>> of(
      DumpedModule module, @Nullable Binary image, ModuleSymbols symbols, Snapshot snapshot) {
    Arch arch = snapshot.arch();
    return List.of(
        new Lazy<>(
            () -> image == null ? dumped(module, snapshot.memory(), arch) : own(image, arch)),
        new Lazy<>(() -> dwarf(image, ".debug_frame", arch)),
        new Lazy<>(() -> dwarf(symbols.debugBinary().orElse(null), ".debug_frame", arch)),
        new Lazy<>(() -> dwarf(symbols.debugBinary().orElse(null), ".eh_frame", arch)),
        new Lazy<>(() -> symbols.breakpad().<UnwindTable>map(BreakpadTable::new).orElse(NONE)));
  }

  private static UnwindTable own(Binary image, Arch arch) {
    // Windows for arm64 runs x86-64 modules too, so the two processors may differ.
    if (image instanceof Pe pe && arch == Arch.X64 && pe.cpu() == Cpu.X86_64) {
      return new WindowsX64Table(pe);
    } else if (image instanceof Pe pe && arch == Arch.ARM64 && pe.cpu() == Cpu.ARM64) {
      return new WindowsArm64Table(pe);
    }
    return dwarf(image, ".eh_frame", arch);
  }

  private static UnwindTable dwarf(@Nullable Binary binary, String name, Arch arch) {
    Section section = binary == null ? null : binary.section(name).orElse(null);
    if (binary == null || section == null) {
      return NONE;
    }
    boolean debug = name.equals(".debug_frame");
    Section index = debug ? null : binary.section(".eh_frame_hdr").orElse(null);
    Header header = index == null ? null : new Header(index.address(), index.data());
    return new DwarfTable(
        new FrameSection(section.data(), section.address(), debug, arch.wordSize, header),
        binary.imageBase());
  }

  /**
   * A core holds {@code .eh_frame} when its filter let file mappings in, or the file was deleted.
   */
  private static UnwindTable dumped(DumpedModule module, Memory memory, Arch arch) {
    Elf elf = Elf.of(memory.from(module.start()));
    long bias = module.start() - elf.imageBase();
    for (Elf.Segment segment : elf.segments()) {
      if (segment.type() == Elf.Segment.EH_FRAME_HEADER) {
        var header = new Header(segment.address(), memory.from(segment.address() + bias));
        long address = header.frameAddress(arch.wordSize);
        Bytes entries = memory.from(address + bias);
        return new DwarfTable(
            new FrameSection(entries, address, false, arch.wordSize, header), elf.imageBase());
      }
    }
    return NONE;
  }
}
