package dev.inquest.binary;

import java.util.List;
import java.util.Optional;

/**
 * An executable, library, object or debug file. Addresses are those of link time: an offset into a
 * loaded module, plus {@link #imageBase}.
 */
public sealed interface Binary permits Elf, Pe, MachO {
  /** The binaries in a file: none for another kind of file, several for a universal one. */
  static List<Binary> in(Bytes bytes) {
    Optional<FileKind> kind = FileKind.of(bytes);
    if (kind.isEmpty()) {
      return List.of();
    }
    return switch (kind.get()) {
      case ELF -> List.of(Elf.of(bytes));
      case PE -> List.of(Pe.of(bytes));
      case MACH_O -> List.of(MachO.of(bytes));
      case UNIVERSAL -> MachO.slices(bytes).stream().<Binary>map(MachO::of).toList();
      default -> List.of();
    };
  }

  Cpu cpu();

  Identity identity();

  long imageBase();

  List<Section> sections();

  /** Functions and variables, with their stated sizes or else an upper bound. */
  List<LinkerSymbol> symbols();

  /** True for an object file, which has not been linked. */
  default boolean isObject() {
    return false;
  }

  default boolean bigEndian() {
    return false;
  }

  /** Finds a section by its ELF name: {@code .eh_frame} is also Mach-O's {@code __eh_frame}. */
  default Optional<Section> section(String name) {
    for (Section section : sections()) {
      if (section.name().equals(name) && section.stored().size() > 0) {
        return Optional.of(section);
      }
    }
    return Optional.empty();
  }

  default boolean isCode(long address) {
    for (Section section : sections()) {
      if (section.code() && section.contains(address)) {
        return true;
      }
    }
    return false;
  }

  /** What the file holds from an address to the end of its section; empty if nothing. */
  default Bytes bytesAt(long address) {
    for (Section section : sections()) {
      long offset = address - section.address();
      if (section.address() != 0 && section.contains(address) && section.stored().has(offset, 1)) {
        return section.stored().from(offset);
      }
    }
    return Bytes.EMPTY;
  }
}
