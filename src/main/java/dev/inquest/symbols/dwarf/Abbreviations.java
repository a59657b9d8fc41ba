package dev.inquest.symbols.dwarf;

import dev.inquest.binary.Cursor;
import dev.inquest.binary.MalformedData;
import dev.inquest.symbols.lookup.Longs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A table of abbreviations. Compilers number them from 1 up, but need not. */
final class Abbreviations {
  private final List<Abbreviation> inOrder = new ArrayList<>();
  private final Map<Long, Abbreviation> others = new HashMap<>();

  Abbreviations(Cursor in, Forms forms) {
    var scratch = new Longs();
    for (long code; in.hasMore() && (code = in.uleb()) != 0; ) {
      var abbreviation = new Abbreviation(in, forms, scratch);
      if (code == inOrder.size() + 1L) {
        inOrder.add(abbreviation);
      } else {
        others.put(code, abbreviation);
      }
    }
  }

  Abbreviation get(long code) {
    Abbreviation found =
        code > 0 && code <= inOrder.size() ? inOrder.get((int) code - 1) : others.get(code);
    if (found == null) {
      throw new MalformedData("corrupt: unknown DWARF abbreviation " + code);
    }
    return found;
  }
}
