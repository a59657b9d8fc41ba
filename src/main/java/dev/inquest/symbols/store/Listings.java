package dev.inquest.symbols.store;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Finds files by name in any letter case, as tools disagree on it. Names are only ever compared
 * with what a folder lists, so one from a report cannot lead out of the folder.
 */
public final class Listings {
  private final Map<Path, Map<String, Path>> folders = new HashMap<>();

  public synchronized Optional<Path> find(Path folder, List<String> names) {
    Path here = folder;
    for (String name : names) {
      Map<String, Path> entries = folders.computeIfAbsent(here, Listings::list);
      here = entries.getOrDefault(name, entries.get(name.toLowerCase(Locale.ROOT)));
      if (here == null) {
        return Optional.empty();
      }
    }
    return Optional.of(here);
  }

  /** A large SymSrv store, marked by {@code index2.txt}, has one more level of folders. */
  public Optional<Path> find(Path store, StoreKey key) {
    String name = key.parts().getFirst();
    if (name.length() >= 2 && find(store, List.of("index2.txt")).isPresent()) {
      return find(store, List.of(name.substring(0, 2))).flatMap(tier -> find(tier, key.parts()));
    }
    return find(store, key.parts());
  }

  private static Map<String, Path> list(Path folder) {
    var entries = new HashMap<String, Path>();
    // Opening a pipe as a folder would wait for ever.
    if (!Files.isDirectory(folder)) {
      return entries;
    }
    try (var stream = Files.newDirectoryStream(folder)) {
      for (Path entry : stream) {
        String name = entry.getFileName().toString();
        entries.put(name, entry);
        entries.putIfAbsent(name.toLowerCase(Locale.ROOT), entry);
      }
    } catch (IOException | DirectoryIteratorException _) {
      // A folder that cannot be read holds nothing.
    }
    return entries;
  }
}
