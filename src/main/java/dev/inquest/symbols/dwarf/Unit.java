package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.symbols.dwarf.Sections.Part;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A unit's header and first entry, which hold the bases that its other entries need. */
final class Unit {
  // Values of DW_UT_.
  private static final int TYPE = 2;
  private static final int SKELETON = 4;
  private static final int SPLIT = 5;
  private static final int SPLIT_TYPE = 6;

  /** Real chains of origins and specifications have two or three links. */
  private static final int LONGEST_CHAIN = 8;

  final Units file;
  final Forms forms;
  final EntryReader root;
  final long firstEntry;
  final long dwoId;

  private final long start;
  private final long end;
  private final Abbreviations abbreviations;

  /** The unit in the linked binary: its skeleton, for a split unit. */
  private final Unit linked;

  private final Map<Long, Names> names = new ConcurrentHashMap<>();

  private record Names(@Nullable String linkage, @Nullable String plain) {
    static final Names NONE = new Names(null, null);

    Names or(Names other) {
      return new Names(
          linkage != null ? linkage : other.linkage, plain != null ? plain : other.plain);
    }
  }

  Unit(Units file, long start, @Nullable Unit skeleton) {
    this.file = file;
    this.start = start;
    linked = skeleton != null ? skeleton : this;
    Cursor in = file.sections.cursor(Part.INFO, start);
    InitialLength initialLength = InitialLength.read(in);
    end = initialLength.end();
    int version = in.u16();
    int type = version >= 5 ? in.u8() : 0;
    int addressSize = version >= 5 ? in.u8() : 0;
    long table = in.unsigned(initialLength.offsetSize());
    forms = new Forms(version, version >= 5 ? addressSize : in.u8(), initialLength.offsetSize());
    long id = type == SKELETON || type == SPLIT ? in.u64() : 0;
    if (type == TYPE || type == SPLIT_TYPE) {
      in.skip(8L + forms.offsetSize());
    }
    firstEntry = in.position();
    abbreviations = file.abbreviations(table, forms);
    root = new EntryReader(in, end, forms, abbreviations).readAt(firstEntry);
    dwoId = version >= 5 ? id : root.value(Attribute.GNU_DWO_ID);
  }

  EntryReader entries(long position) {
    return new EntryReader(file.sections.cursor(Part.INFO, position), end, forms, abbreviations);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isSplit() {
    return linked != this;
  }

  Unit linked() {
    return linked;
  }

  long address(EntryReader entry, Attribute attribute) {
    long value = entry.value(attribute);
    return Forms.isAddressIndex(entry.form(attribute)) ? addressAt(value) : value;
  }

  long addressAt(long index) {
    long position = linked.root.value(Attribute.ADDR_BASE) + index * forms.addressSize();
    return linked.file.sections.cursor(Part.ADDRESSES, position).unsigned(forms.addressSize());
  }

  @Nullable String string(EntryReader entry, Attribute attribute) {
    return string(entry.form(attribute), entry.value(attribute), Part.INFO);
  }

  /** {@code home} is the section that the value was read from. */
  @Nullable String string(int form, long value, Part home) {
    Sections sections = file.sections;
    return switch (form) {
      case Forms.STRING -> sections.get(home).cString(value);
      case Forms.STRP -> file.string(value);
      case Forms.LINE_STRP -> sections.get(Part.LINE_STRINGS).cString(value);
      case Forms.STRP_SUP, Forms.GNU_STRP_ALT ->
          file.supplement().map(shared -> shared.string(value)).orElse(null);
      case Forms.STRX, Forms.STRX1, Forms.STRX2, Forms.STRX3, Forms.STRX4, Forms.GNU_STR_INDEX -> {
        int size = forms.offsetSize();
        boolean afterHeader = isSplit() && forms.version() >= 5;
        long base = afterHeader ? 2L * size : root.value(Attribute.STR_OFFSETS_BASE);
        yield file.string(sections.cursor(Part.STRING_OFFSETS, base + value * size).unsigned(size));
      }
      default -> null;
    };
  }

  /**
   * The position of the entry that has this one's name: its abstract origin, if it has no name
   * itself.
   */
  long namedEntry(EntryReader entry, long position) {
    boolean named = entry.has(Attribute.NAME) || entry.has(Attribute.LINKAGE_NAME);
    boolean local = entry.form(Attribute.ABSTRACT_ORIGIN) == Forms.REF4;
    return local && !named ? start + entry.value(Attribute.ABSTRACT_ORIGIN) : position;
  }

  /** The linker's name of the function or inlined call at a position, or else its plain name. */
  @Nullable String functionName(long position) {
    Names found = names(position, 0);
    return found.linkage != null ? found.linkage : found.plain;
  }

  private Names names(long position, int depth) {
    Names found = names.get(position);
    if (found != null || depth > LONGEST_CHAIN) {
      return found != null ? found : Names.NONE;
    }
    EntryReader entry = entries(position).readAt(position);
    String linkage = string(entry, Attribute.LINKAGE_NAME);
    if (linkage != null) {
      found = new Names(linkage, null);
    } else {
      found =
          new Names(null, string(entry, Attribute.NAME))
              .or(namesThrough(entry, Attribute.SPECIFICATION, depth))
              .or(namesThrough(entry, Attribute.ABSTRACT_ORIGIN, depth));
    }
    names.put(position, found);
    return found;
  }

  private Names namesThrough(EntryReader entry, Attribute reference, int depth) {
    long value = entry.value(reference);
    return switch (entry.form(reference)) {
      case Forms.REF1, Forms.REF2, Forms.REF4, Forms.REF8, Forms.REF_UDATA ->
          names(start + value, depth + 1);
      case Forms.REF_ADDR -> file.holding(value).names(value, depth + 1);
      case Forms.REF_SUP4, Forms.REF_SUP8, Forms.GNU_REF_ALT ->
          file.supplement()
              .map(shared -> shared.holding(value).names(value, depth + 1))
              .orElse(Names.NONE);
      default -> Names.NONE;
    };
  }
}
