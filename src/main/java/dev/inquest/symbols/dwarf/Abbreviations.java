package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.lookup.Longs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** A table of abbreviations. Compilers number them from 1 up, but need not. */
final class Abbreviations {
  private final Abbreviation[] inOrder;
  private final Map<Long, Abbreviation> others = new HashMap<>();

  Abbreviations(Cursor in, Forms forms) {
    var scratch = new Longs();
    var numbered = new ArrayList<Abbreviation>();
    for (long code; in.hasMore() && (code = in.uleb()) != 0; ) {
      var abbreviation = new Abbreviation(in, forms, scratch);
      if (code == numbered.size() + 1L) {
        numbered.add(abbreviation);
      } else {
        others.put(code, abbreviation);
      }
    }
    inOrder = numbered.toArray(new Abbreviation[0]);
  }

  Abbreviation get(long code) {
    Abbreviation found =
        code > 0 && code <= inOrder.length ? inOrder[(int) code - 1] : others.get(code);
    if (found == null) {
      throw new MalformedData("corrupt: unknown DWARF abbreviation " + code);
    }
    return found;
  }
}
