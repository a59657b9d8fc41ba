package dev.inquest.symbols;

import dev.inquest.binary.Binary;
import dev.inquest.binary.Bytes;
import dev.inquest.binary.Identity;
import dev.inquest.binary.Section;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.dwarf.DwarfFiles;
import dev.inquest.symbols.dwarf.SupplementLink;
import dev.inquest.symbols.store.InflatedSections;
import dev.inquest.symbols.store.StoreKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the files that a module's DWARF refers to. The reader checks each by its id. */
final class Companions implements DwarfFiles {
  private final SymbolLocations locations;
  private final ModuleFiles files;
  private final Consumer<String> problems;

  Companions(SymbolLocations locations, ModuleFiles files, Consumer<String> problems) {
    this.locations = locations;
    this.files = files;
    this.problems = problems;
  }

  @Override
  public Bytes content(Binary binary, Section section) {
    return new InflatedSections(locations.cache, locations.progress).content(binary, section);
  }

  @Override
  public void reportMissing(String what) {
    problems.accept(what);
  }

  @Override
  public List<Binary> packages() {
    var names = new LinkedHashSet<String>();
    for (SymbolFile file : files.all()) {
      names.add(file.path.getFileName() + ".dwp");
      names.add(String.valueOf(file.path.getFileName()).replace(".debug", "") + ".dwp");
    }
    var paths = new LinkedHashSet<Path>();
    names.forEach(name -> paths.addAll(beside(name)));
    paths.addAll(paths.isEmpty() ? locations.named(names) : List.of());
    return open(paths);
  }

  @Override
  public List<Binary> splitFiles(String folder, String name) {
    Set<Path> paths = candidates(name);
    PathHints.localFile(folder + "/" + name).ifPresent(paths::add);
    return open(paths);
  }

  @Override
  public Optional<Binary> supplement(String path, String id) {
    List<StoreKey> keys =
        StoreKey.of("", new Identity(id, null, null)).stream()
            .filter(key -> key.role() == StoreKey.Role.DEBUG)
            .toList();
    Set<Path> paths = candidates(path);
    keys.forEach(key -> paths.addAll(locations.stored(key)));
    // In an unpacked package, the file lies under the same root as the debug file.
    for (SymbolFile file : files.all()) {
      int root = file.path.toString().indexOf(SymbolLocations.SYSTEM_DEBUG_FOLDER.toString());
      PathHints.localFile(file.path.toString().substring(0, Math.max(root, 0)) + path)
          .ifPresent(paths::add);
    }
    var found = new ArrayList<>(identified(paths, id));
    new SymbolDownloads(locations, new SearchLog())
        .fetch(
            keys,
            _ -> found.isEmpty(),
            file ->
                found.addAll(identified(List.of(file), id))
                    ? Optional.empty()
                    : Optional.of("wrong"));
    if (found.isEmpty()) {
      reportMissing("the shared debug file " + path + " was not found, so some names are missing");
    }
    return found.stream().findFirst();
  }

  private List<Binary> identified(Collection<Path> paths, String id) {
    return open(paths).stream().filter(binary -> SupplementLink.identifies(id, binary)).toList();
  }

  /** For a path that is absolute, or relative to the module's files, or whose file has moved. */
  private Set<Path> candidates(String path) {
    String name = ForeignPaths.fileName(path);
    var paths = new LinkedHashSet<>(beside(name));
    PathHints.localFile(path).ifPresent(paths::add);
    for (SymbolFile file : files.all()) {
      PathHints.localFile(file.path.getParent() + "/" + path).ifPresent(paths::add);
    }
    paths.addAll(locations.named(List.of(name)));
    return paths;
  }

  private List<Path> beside(String name) {
    var paths = new ArrayList<Path>();
    for (SymbolFile file : files.all()) {
      locations
          .listings
          .find(file.path.resolveSibling(".").normalize(), List.of(name))
          .ifPresent(paths::add);
    }
    return paths;
  }

  private List<Binary> open(Collection<Path> paths) {
    var binaries = new ArrayList<Binary>();
    for (Path path : paths) {
      try {
        for (SymbolFile file : locations.open(path)) {
          if (file.binary != null) {
            binaries.add(file.binary);
          }
        }
      } catch (UserError e) {
        reportMissing(path + " is " + e.getMessage());
      }
    }
    return binaries;
  }
}
