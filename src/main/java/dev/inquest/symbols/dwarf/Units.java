package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.Lazy;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.dwarf.Sections.Part;
import dev.inquest.symbols.lookup.Longs;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The units of one file, and what they share. */
final class Units {
  final Sections sections;

  private final @Nullable Unit skeleton;
  private final Lazy<Optional<Units>> supplement;
  private final Lazy<Longs> starts;
  private final Map<Long, Unit> units = new ConcurrentHashMap<>();
  private final Map<Long, String> strings = new ConcurrentHashMap<>();
  private final Map<Long, Abbreviations> tables = new ConcurrentHashMap<>();

  private Units(Sections sections, @Nullable Unit skeleton, Supplier<Optional<Units>> supplement) {
    this.sections = sections;
    this.skeleton = skeleton;
    this.supplement = new Lazy<>(supplement);
    starts = new Lazy<>(() -> findStarts(sections.cursor(Part.INFO, 0)));
  }

  static Units linked(Sections sections, Supplier<Optional<Units>> supplement) {
    return new Units(sections, null, supplement);
  }

  static Units split(Sections sections, Unit skeleton) {
    return new Units(sections, skeleton, Optional::empty);
  }

  private static Longs findStarts(Cursor in) {
    var starts = new Longs();
    while (in.remaining() > 4) {
      long start = in.position();
      long end = InitialLength.read(in).end();
      if (end > in.position()) {
        starts.add(start);
      }
      in.seek(end);
    }
    return starts;
  }

  Longs starts() {
    return starts.get();
  }

  Unit at(long start) {
    Unit known = units.get(start);
    return known != null
        ? known
        : units.computeIfAbsent(start, _ -> new Unit(this, start, skeleton));
  }

  Unit holding(long position) {
    int index = starts().floor(position);
    if (index < 0) {
      throw new MalformedData("corrupt: a DWARF reference leads nowhere");
    }
    return at(starts().get(index));
  }

  Optional<Units> supplement() {
    return supplement.get();
  }

  String string(long offset) {
    return strings.computeIfAbsent(offset, sections.get(Part.STRINGS)::cString);
  }

  /** After link-time optimisation or dwz, thousands of units may share one table. */
  Abbreviations abbreviations(long offset, Forms forms) {
    long key = offset << 12 | forms.version() << 8 | forms.addressSize() << 4 | forms.offsetSize();
    return tables.computeIfAbsent(
        key, _ -> new Abbreviations(sections.cursor(Part.ABBREVIATIONS, offset), forms));
  }
}
