package dev.inquest.symbols;

import dev.inquest.binary.Identity;
import dev.inquest.platform.Host;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.FileTree;
import dev.inquest.symbols.store.Listings;
import dev.inquest.symbols.store.StoreKey;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.symbols.store.SymbolServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The files, folders and servers to search, with a cache of what was listed and opened. One run's
 * searches share it.
 */
final class SymbolLocations {
  static final Path SYSTEM_DEBUG_FOLDER = Path.of("/usr/lib/debug");

  private static final int MOST_IDENTIFIED = 5000;
  private static final Set<String> BINARY_EXTENSIONS =
      Set.of(
          "so", "debug", "dbg", "exe", "dll", "sys", "pdb", "sym", "dylib", "dwarf", "node", "out",
          "bin", "elf");

  final SymbolCache cache;
  final List<SymbolServer> servers;
  final Progress progress;
  final Listings listings = new Listings();

  /** The files that the user pointed to, one by one. */
  final List<Path> files = new ArrayList<>();

  final List<Path> folders = new ArrayList<>();

  private final Map<Path, List<SymbolFile>> opened = new ConcurrentHashMap<>();
  private final Map<Path, FileTree> trees = new HashMap<>();
  private @Nullable Map<Path, List<Identity>> identities;

  SymbolLocations(
      List<Path> given, List<SymbolServer> servers, SymbolCache cache, Progress progress) {
    this.cache = cache;
    this.servers = servers;
    this.progress = progress;
    for (Path path : given) {
      (Files.isDirectory(path) ? folders : files).add(path.toAbsolutePath().normalize());
    }
  }

  /** See {@link SymbolFile#open}. */
  List<SymbolFile> open(Path path) {
    progress.checkCancelled();
    return opened.computeIfAbsent(path, SymbolFile::open);
  }

  /** For a file that has been replaced or deleted. */
  void forget(Path path) {
    opened.remove(path);
  }

  List<Path> stores() {
    var stores = new ArrayList<>(folders);
    if (Host.CURRENT == Host.LINUX) {
      stores.add(SYSTEM_DEBUG_FOLDER);
    }
    stores.add(cache.downloads());
    return stores;
  }

  List<Path> stored(StoreKey key) {
    var found = new ArrayList<Path>();
    for (Path store : stores()) {
      listings.find(store, key).ifPresent(found::add);
    }
    return found;
  }

  /** The user's files that have one of the names, then those in the user's folders. */
  List<Path> named(Collection<String> names) {
    var found = new LinkedHashSet<Path>();
    for (String name : names) {
      for (Path file : files) {
        if (String.valueOf(file.getFileName()).equalsIgnoreCase(name)) {
          found.add(file);
        }
      }
    }
    for (FileTree tree : trees()) {
      for (String name : names) {
        found.addAll(tree.named(name));
      }
    }
    return List.copyOf(found);
  }

  /** A SymSrv store can be vast, and its keys find all that it has, so it is not walked. */
  synchronized List<FileTree> trees() {
    var result = new ArrayList<FileTree>();
    for (Path folder : folders) {
      if (listings.find(folder, List.of("000admin")).isEmpty()) {
        result.add(trees.computeIfAbsent(folder, _ -> new FileTree(folder, progress)));
      }
    }
    return result;
  }

  /** The user's files of a build, whatever they are called. */
  synchronized List<Path> ofBuild(Identity wanted) {
    if (identities == null) {
      identities = new LinkedHashMap<>();
      var candidates = new ArrayList<>(files);
      trees()
          .forEach(
              tree ->
                  tree.files().stream()
                      .filter(SymbolLocations::mayBeBinary)
                      .forEach(candidates::add));
      for (Path path : candidates.subList(0, Math.min(candidates.size(), MOST_IDENTIFIED))) {
        try {
          identities.put(path, open(path).stream().map(file -> file.identity).toList());
        } catch (UserError _) {
          // Most files of a folder are something else.
        }
      }
    }
    return identities.entrySet().stream()
        .filter(
            entry -> entry.getValue().stream().anyMatch(found -> BuildMatch.same(wanted, found)))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean mayBeBinary(Path path) {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    String extension = name.substring(name.lastIndexOf('.') + 1);
    return !name.contains(".")
        || BINARY_EXTENSIONS.contains(extension)
        || (!extension.isEmpty() && Character.isDigit(extension.charAt(0)));
  }
}
