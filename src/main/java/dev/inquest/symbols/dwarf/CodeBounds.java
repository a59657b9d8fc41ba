package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Section;

/**
 * Where a binary's code lies. A linker leaves the entries of the functions that it discards, at
 * address 0 or -1, from where they could reach over real code.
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
