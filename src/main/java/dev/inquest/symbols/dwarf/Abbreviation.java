package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.lookup.Longs;

/** An entry of .debug_abbrev: the tag and attribute forms that many DIEs share. */
@SuppressWarnings("EnumOrdinal") // Attributes index arrays on the hottest path.
final class Abbreviation {
  static final int UNUSED = 0xff;

  private static final int SUBPROGRAM = 0x2e;
  private static final int INLINED_SUBROUTINE = 0x1d;
  private static final int MOST_ATTRIBUTES = 256;

  final boolean isFunction;
  final boolean isInlinedCall;
  final boolean hasChildren;
  final boolean hasCode;

  /** The length of every such entry, or {@link Forms#VARIABLE}. A fixed one is skipped unread. */
  final int size;

  /** For each attribute: an implicit value, the ordinal of its {@link Attribute}, and its form. */
  final long[] fields;

  /** {@code scratch} is reused from one abbreviation to the next, to save allocations. */
  Abbreviation(Cursor in, Forms forms, Longs scratch) {
    long tag = in.uleb();
    isFunction = tag == SUBPROGRAM;
    isInlinedCall = tag == INLINED_SUBROUTINE;
    hasChildren = in.u8() != 0;
    scratch.truncate(0);
    int total = 0;
    boolean code = false;
    while (true) {
      int name = (int) in.uleb();
      int form = (int) in.uleb() & 0xffff;
      if (name == 0 && form == 0) {
        break;
      }
      if (scratch.size() == MOST_ATTRIBUTES) {
        throw new MalformedData("corrupt: a DWARF abbreviation has no end");
      }
      long implicit = form == Forms.IMPLICIT_CONST ? in.sleb() : 0;
      Attribute known = Attribute.of(name);
      scratch.add(implicit << 24 | (long) (known == null ? UNUSED : known.ordinal()) << 16 | form);
      code |= known == Attribute.LOW_PC || known == Attribute.RANGES;
      int length = forms.size(form);
      total = total == Forms.VARIABLE || length == Forms.VARIABLE ? Forms.VARIABLE : total + length;
    }
    hasCode = code;
    size = total;
    fields = scratch.toArray();
  }

  static int form(long field) {
    return (int) field & 0xffff;
  }

  static int attribute(long field) {
    return (int) field >> 16 & 0xff;
  }

  static long implicitValue(long field) {
    return field >> 24;
  }
}
