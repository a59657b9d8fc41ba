package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Walks a unit's entries (DIEs). It holds the values of the last one read, and allocates nothing.
 */
@SuppressWarnings("EnumOrdinal") // Attributes index arrays on the hottest path.
final class EntryReader {
  private final Cursor in;
  private final Forms forms;
  private final Abbreviations abbreviations;
  private final long end;
  private final long[] values = new long[Attribute.COUNT];
  private final int[] valueForms = new int[Attribute.COUNT];
  private int present;

  EntryReader(Cursor in, long end, Forms forms, Abbreviations abbreviations) {
    this.in = in;
    this.end = end;
    this.forms = forms;
    this.abbreviations = abbreviations;
  }

  boolean hasMore() {
    return in.position() < end;
  }

  long position() {
    return in.position();
  }

  /** Starts the next entry, which must then be read or skipped. Null ends a list of children. */
  @Nullable Abbreviation next() {
    long code = in.uleb();
    return code == 0 ? null : abbreviations.get(code);
  }

  /** Reads the entry at a position. */
  EntryReader readAt(long position) {
    in.seek(position);
    present = 0;
    Abbreviation abbreviation = next();
    if (abbreviation != null) {
      read(abbreviation);
    }
    return this;
  }

  void skip(Abbreviation abbreviation) {
    if (abbreviation.size == Forms.VARIABLE) {
      read(abbreviation);
    } else {
      in.skip(abbreviation.size);
    }
  }

  void read(Abbreviation abbreviation) {
    present = 0;
    for (long field : abbreviation.fields) {
      int form = Abbreviation.form(field);
      form = form == Forms.INDIRECT ? (int) in.uleb() : form;
      int attribute = Abbreviation.attribute(field);
      int size = forms.size(form);
      if (attribute != Abbreviation.UNUSED) {
        present |= 1 << attribute;
        valueForms[attribute] = form;
        values[attribute] = size == 0 ? Abbreviation.implicitValue(field) : forms.read(form, in);
      } else if (size == Forms.VARIABLE) {
        forms.read(form, in);
      } else {
        in.skip(size);
      }
    }
  }

  boolean has(Attribute attribute) {
    return (present & 1 << attribute.ordinal()) != 0;
  }

  /** 0 when it is absent. */
  long value(Attribute attribute) {
    return has(attribute) ? values[attribute.ordinal()] : 0;
  }

  /** 0 when it is absent. */
  int form(Attribute attribute) {
    return has(attribute) ? valueForms[attribute.ordinal()] : 0;
  }
}
