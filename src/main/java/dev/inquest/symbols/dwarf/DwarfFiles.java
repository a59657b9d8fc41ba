package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Section;
import java.util.List;
import java.util.Optional;

/**
 * Gives the DWARF reader its sections, and the other files that they refer to. Any thread may call
 * it.
 */
public interface DwarfFiles {
  /** A section's content, inflated. */
  Bytes content(Binary binary, Section section);

  /** The file of shared entries that dwz made. */
  Optional<Binary> supplement(String path, String id);

  /** The {@code .dwp} files that may belong to this binary. */
  List<Binary> packages();

  /** The {@code .dwo} files that may be the one that a unit names. */
  List<Binary> splitFiles(String folder, String name);

  /** Tells the user why answers will be incomplete. */
  void reportMissing(String what);
}
