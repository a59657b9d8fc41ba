package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Lazy;
import dev.inquest.binary.Section;
import dev.inquest.symbols.dwarf.Sections.Part;
import dev.inquest.symbols.lookup.Longs;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds the entries that {@code -gsplit-dwarf} kept out of the linked binary. */
final class SplitUnits {
  private final DwarfFiles files;
  private final Lazy<List<SplitPackage>> packages;

  SplitUnits(DwarfFiles files) {
    this.files = files;
    packages =
        new Lazy<>(() -> files.packages().stream().map(p -> SplitPackage.of(p, files)).toList());
  }

  /** The split unit that belongs to a skeleton, if it is found; otherwise the given unit. */
  Unit complete(Unit unit) {
    String name = unit.string(unit.root, Attribute.DWO_NAME);
    if (name == null) {
      return unit;
    }
    for (SplitPackage candidate : packages.get()) {
      Optional<Unit> found = candidate.find(unit.dwoId).flatMap(share -> partner(share, unit));
      if (found.isPresent()) {
        return found.get();
      }
    }
    String folder = Objects.requireNonNullElse(unit.string(unit.root, Attribute.COMP_DIR), "");
    for (Binary file : files.splitFiles(folder, name)) {
      Sections sections = Sections.load(file, ".dwo", files);
      // GCC gives each type unit a section of this name too.
      for (Section section : file.sections()) {
        if (section.name().equals(".debug_info.dwo")) {
          Optional<Unit> found =
              partner(sections.with(Part.INFO, files.content(file, section)), unit);
          if (found.isPresent()) {
            return found.get();
          }
        }
      }
    }
    files.reportMissing(
        "no " + name + " or .dwp file of this build was found, so inlined calls are missing");
    return unit;
  }

  private static Optional<Unit> partner(Sections sections, Unit skeleton) {
    Units units = Units.split(sections, skeleton);
    Longs starts = units.starts();
    for (int i = 0; i < starts.size(); i++) {
      Unit unit = units.at(starts.get(i));
      if (unit.dwoId == skeleton.dwoId) {
        return Optional.of(unit);
      }
    }
    return Optional.empty();
  }
}
