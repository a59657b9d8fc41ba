package dev.inquest.symbols.pdb;

import dev.inquest.binary.Bytes;
import dev.inquest.binary.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * With link-time code generation, MSVC inlines across object files. The caller then names the
 * function by its place in a table of imports, which the other object's exports resolve.
 */
final class SharedIds {
  /** The position of an object file's name, and an id that is local to that file. */
  record Import(long module, long id) {}

  // An imported id: the top bit, 11 bits for the table of imports, and 20 for the index in it.
  private static final long IMPORTED = 1L << 31;
  private static final int INDEX_BITS = 20;

  private record Imports(long module, Bytes ids) {}

  private final List<Imports> imports = new ArrayList<>();
  private final Map<Long, Long> exports = new HashMap<>();

  SharedIds(List<Subsection> subsections) {
    for (Subsection subsection : subsections) {
      var in = new Cursor(subsection.data(), 0);
      while (subsection.kind() == Subsection.IMPORTS && in.hasMore()) {
        imports.add(new Imports(in.u32(), in.take(4 * in.u32())));
      }
      while (subsection.kind() == Subsection.EXPORTS && in.hasMore()) {
        exports.put(in.u32(), in.u32());
      }
    }
  }

  static boolean isImported(long id) {
    return (id & IMPORTED) != 0;
  }

  @Nullable Import imported(long id) {
    int table = (int) ((id & ~IMPORTED) >> INDEX_BITS);
    long position = Integer.BYTES * (id & ((1 << INDEX_BITS) - 1));
    if (table >= imports.size() || !imports.get(table).ids.has(position, 4)) {
      return null;
    }
    return new Import(imports.get(table).module, imports.get(table).ids.u32(position));
  }

  @Nullable Long exported(long localId) {
    return exports.get(localId);
  }
}
