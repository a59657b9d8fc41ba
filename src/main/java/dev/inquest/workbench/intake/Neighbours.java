package dev.inquest.workbench.intake;

import dev.inquest.model.ForeignPaths;
import dev.inquest.model.LoadedModule;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;

/** The binaries and symbols that lie beside a dump. Whether they match it is checked later. */
final class Neighbours {
  private Neighbours() {}

  static List<Path> of(Path dump, List<LoadedModule> modules) {
    var wanted = new HashSet<String>();
    for (LoadedModule module : modules) {
      String name = module.name().toLowerCase(Locale.ROOT);
      String stem = name.substring(0, name.contains(".") ? name.lastIndexOf('.') : name.length());
      wanted.addAll(
          List.of(
              name, name + ".debug", name + ".dsym", name + ".sym", stem + ".pdb", stem + ".sym"));
      if (module.debugFile() != null) {
        wanted.add(ForeignPaths.fileName(module.debugFile()).toLowerCase(Locale.ROOT));
      }
    }
    // The names come from the folder, never from the dump, which a stranger wrote.
    File[] beside =
        dump.resolveSibling("")
            .toFile()
            .listFiles((_, name) -> wanted.contains(name.toLowerCase(Locale.ROOT)));
    var found = new ArrayList<Path>();
    for (int i = 0; beside != null && i < beside.length; i++) {
      if (beside[i].isFile() || FilenameUtils.isExtension(beside[i].getName(), "dSYM")) {
        found.add(beside[i].toPath());
      }
    }
    return found;
  }
}
