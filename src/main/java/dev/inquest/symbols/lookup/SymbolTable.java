package dev.inquest.symbols.lookup;

import dev.inquest.binary.LinkerSymbol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binary's symbols by address. An address outside every symbol's extent has no name. */
public final class SymbolTable {
  private final Longs starts = new Longs();
  private final List<LinkerSymbol> symbols = new ArrayList<>();

  public SymbolTable(List<LinkerSymbol> all) {
    var addresses = new Longs();
    for (LinkerSymbol symbol : all) {
      addresses.add(symbol.address());
    }
    for (int index : addresses.sortedIndexes()) {
      LinkerSymbol symbol = all.get(index);
      if (symbol.size() <= 0) {
        continue;
      }
      if (symbols.isEmpty() || symbols.getLast().address() != symbol.address()) {
        starts.add(symbol.address());
        symbols.add(symbol);
      } else if (statedSize(symbol) >= statedSize(symbols.getLast())) {
        // Of several names for one address, llvm-symbolizer prints the last of the largest.
        symbols.set(symbols.size() - 1, symbol);
      }
    }
  }

  private static long statedSize(LinkerSymbol symbol) {
    return symbol.sized() ? symbol.size() : 0;
  }

  public @Nullable LinkerSymbol at(long address) {
    int index = starts.floor(address);
    if (index < 0) {
      return null;
    }
    LinkerSymbol symbol = symbols.get(index);
    return Long.compareUnsigned(address - symbol.address(), symbol.size()) < 0 ? symbol : null;
  }
}
