package dev.inquest.symbols.link;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Coff;
import dev.inquest.binary.FileKind;
import dev.inquest.binary.Library;
import dev.inquest.binary.LinkerSymbol;
import dev.inquest.binary.MachO;
import java.util.List;
import java.util.function.Consumer;

/**
 * A symbol that a file defines.
 *
 * @param place the file's name, and in a library the member's: {@code libz.a(deflate.o)}
 * @param linked whether the file is a shared library or executable
 * @param underscored whether linkers may print its name with an underscore before it
 */
record Definition(
    String name, LinkerSymbol.Scope scope, String place, boolean linked, boolean underscored) {
  /**
   * Passes each definition to {@code found}. False if the file is not an object, library or binary.
   */
  static boolean readAll(String place, Bytes file, Consumer<Definition> found) {
    FileKind kind = FileKind.of(file).orElse(null);
    if (kind != FileKind.UNIVERSAL) {
      return kind == FileKind.LIBRARY
          ? readLibrary(place, file, found)
          : readObject(place, file, found);
    }
    for (Bytes slice : MachO.slices(file)) {
      var _ = readObject(place, slice, found) || readLibrary(place, slice, found);
    }
    return true;
  }

  private static boolean readLibrary(String place, Bytes file, Consumer<Definition> found) {
    for (Library.Member member : Library.members(file)) {
      String inside = place + "(" + member.name() + ")";
      readObject(inside, member.data(), found);
      // For bitcode members and thin libraries, the index is the only source of names.
      member
          .indexed()
          .forEach(
              name ->
                  found.accept(
                      new Definition(name, LinkerSymbol.Scope.GLOBAL, inside, false, false)));
    }
    return true;
  }

  private static boolean readObject(String place, Bytes file, Consumer<Definition> found) {
    List<LinkerSymbol> symbols;
    boolean linked = false;
    FileKind kind = FileKind.of(file).orElse(null);
    switch (kind) {
      case COFF_OBJECT -> symbols = Coff.symbolsOf(file);
      case ELF, PE, MACH_O -> {
        Binary binary = Binary.in(file).getFirst();
        symbols = binary.symbols();
        linked = !binary.isObject();
      }
      case null, default -> {
        return false;
      }
    }
    for (LinkerSymbol symbol : symbols) {
      found.accept(
          new Definition(symbol.name(), symbol.scope(), place, linked, kind != FileKind.ELF));
    }
    return true;
  }
}
