package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.ArrayList;
import java.util.List;

/** One of the tables that follow an object file's symbols. */
record Subsection(int kind, Bytes data) {
  static final int LINES = 0xf2;
  static final int CHECKSUMS = 0xf4;
  static final int INLINEES = 0xf6;
  static final int IMPORTS = 0xf7;
  static final int EXPORTS = 0xf8;

  static List<Subsection> in(Bytes tables) {
    var subsections = new ArrayList<Subsection>();
    for (var in = new Cursor(tables, 0); in.remaining() >= 8; in.align(4)) {
      subsections.add(new Subsection(in.i32(), in.take(in.u32())));
    }
    return subsections;
  }
}
