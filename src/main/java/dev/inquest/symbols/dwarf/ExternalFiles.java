package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Section;
import dev.inquest.symbols.lookup.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lists the other files that a binary's DWARF names, without opening any of them. */
public final class ExternalFiles implements DwarfFiles {
  private final List<String> paths = new ArrayList<>();

  private ExternalFiles() {}

  /**
   * The paths of its dwz file and of its {@code .dwo} files, the latter both as named and below
   * their unit's {@code DW_AT_comp_dir}. They may be relative.
   */
  public static List<String> namedBy(Binary binary) {
    var files = new ExternalFiles();
    SupplementLink.of(binary).ifPresent(link -> files.paths.add(link.path()));
    Units units = Units.linked(Sections.load(binary, "", files), Optional::empty);
    var splitUnits = new SplitUnits(files);
    Longs starts = units.starts();
    for (int i = 0; i < starts.size(); i++) {
      splitUnits.complete(units.at(starts.get(i)));
    }
    return files.paths;
  }

  @Override
  public List<Binary> splitFiles(String folder, String name) {
    paths.add(name);
    if (!folder.isEmpty() && !name.startsWith("/")) {
      paths.add(folder + "/" + name);
    }
    return List.of();
  }

  @Override
  public Bytes content(Binary binary, Section section) {
    return section.data();
  }

  @Override
  public Optional<Binary> supplement(String path, String id) {
    return Optional.empty();
  }

  @Override
  public List<Binary> packages() {
    return List.of();
  }

  @Override
  public void reportMissing(String what) {}
}
