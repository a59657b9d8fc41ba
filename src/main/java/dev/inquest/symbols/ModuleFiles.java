package dev.inquest.symbols;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found of one build. One file can be both the image and the debug file.
 *
 * @param debug a PDB, or a binary with DWARF or at least more symbols than the image
 */
record ModuleFiles(
    @Nullable SymbolFile image, @Nullable SymbolFile debug, @Nullable SymbolFile breakpad) {
  static final ModuleFiles NONE = new ModuleFiles(null, null, null);

  List<SymbolFile> all() {
    var files = new ArrayList<SymbolFile>();
    for (SymbolFile file : new @Nullable SymbolFile[] {image, debug, breakpad}) {
      if (file != null && !files.contains(file)) {
        files.add(file);
      }
    }
    return files;
  }

  /** The best file for lines, if there is any. */
  @Nullable SymbolFile lines() {
    return debug != null && debug.hasLines() ? debug : breakpad;
  }
}
