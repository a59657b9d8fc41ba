package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Section;

/**
 * Where a binary's code lies. A linker keeps the DWARF of functions that it discards, with address
 * 0 or -1, and their ranges could overlap real code.
 */
record CodeBounds(long start, long end) {
  static CodeBounds of(Binary binary) {
    long start = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    for (Section section : binary.sections()) {
      if (section.code()) {
        start = Math.min(start, section.address());
        end = Math.max(end, section.address() + section.size());
      }
    }
    return new CodeBounds(start, end);
  }

  boolean holds(long address) {
    return address >= start && address < end;
  }
}
