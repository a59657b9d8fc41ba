package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Lazy;
import dev.inquest.symbols.lookup.RangeMap;
import dev.inquest.symbols.lookup.SourceFrame;
import dev.inquest.symbols.lookup.SymbolSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The DWARF of an ELF, Mach-O or PE file, in versions 2 to 5 of the standard (dwarfstd.org). An
 * address leads to a compilation unit, whose line table gives the source line and whose tree of
 * entries (DIEs) gives the function and the calls inlined into it. A unit is parsed on first use.
 */
public final class Dwarf implements SymbolSource {
  private final long imageBase;
  private final CodeBounds code;
  private final Units units;
  private final UnitIndex index;
  private final SplitUnits splitUnits;
  private final Map<Long, Lazy<UnitCode>> parsed = new ConcurrentHashMap<>();

  /** Inflates the sections, which for a large file is most of the work. */
  public Dwarf(Binary binary, DwarfFiles files) {
    imageBase = binary.imageBase();
    code = CodeBounds.of(binary);
    units = Units.linked(Sections.load(binary, "", files), () -> supplement(binary, files));
    index = new UnitIndex(units, code);
    splitUnits = new SplitUnits(files);
  }

  public static boolean isIn(Binary binary) {
    return binary.section(Sections.Part.INFO.section).isPresent();
  }

  private static Optional<Units> supplement(Binary binary, DwarfFiles files) {
    return SupplementLink.of(binary)
        .flatMap(link -> files.supplement(link.path(), link.id()))
        .map(shared -> Units.linked(Sections.load(shared, "", files), Optional::empty));
  }

  @Override
  public List<SourceFrame> lookup(long offset) {
    long address = imageBase + offset;
    long start = index.find(address);
    if (start == RangeMap.NONE) {
      return List.of();
    }
    return parsed.computeIfAbsent(start, _ -> new Lazy<>(() -> parse(start))).get().lookup(address);
  }

  private UnitCode parse(long start) {
    Unit unit = units.at(start);
    return new UnitCode(new LineTable(unit, code), new Functions(splitUnits.complete(unit), code));
  }

  private record UnitCode(LineTable lines, Functions functions) {
    synchronized List<SourceFrame> lookup(long address) {
      SourceFrame place = lines.at(address);
      InlineTree function = functions.at(address);
      if (function != null) {
        return function.frames(address, place, lines.files);
      }
      return place.file() == null ? List.of() : List.of(place);
    }
  }
}
