package dev.inquest.symbols;

import dev.inquest.binary.Identity;
import dev.inquest.binary.MalformedData;
import dev.inquest.model.ForeignPaths;
import dev.inquest.platform.PathHints;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.breakpad.BreakpadFile;
import dev.inquest.symbols.store.FileTree;
import dev.inquest.symbols.store.StoreKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the files of one known build, from local places first and then from the servers. */
final class ModuleSearch {
  private final SymbolLocations locations;
  private final String name;
  private final SearchLog log;
  private final boolean wantsCode;
  private final SymbolDownloads downloads;
  private final Set<Path> tried = new HashSet<>();
  private Identity wanted;
  private @Nullable DebugLink link;
  private @Nullable SymbolFile image;
  private @Nullable SymbolFile debug;
  private @Nullable SymbolFile breakpad;

  /** {@code wantsCode}: the executable matters even when its debug file is found, for unwinding. */
  ModuleSearch(
      SymbolLocations locations, String name, Identity wanted, boolean wantsCode, SearchLog log) {
    this.locations = locations;
    this.name = name;
    this.wanted = wanted;
    this.wantsCode = wantsCode;
    this.log = log;
    downloads = new SymbolDownloads(locations, log);
  }

  /** What a module's executable and debug files are usually called. */
  static Set<String> usualNames(String module) {
    String stem =
        module.lastIndexOf('.') > 0 ? module.substring(0, module.lastIndexOf('.')) : module;
    return new LinkedHashSet<>(
        List.of(
            module,
            module + ".debug",
            stem + ".pdb",
            module + ".pdb",
            module + ".sym",
            stem + ".sym"));
  }

  /** {@code hints} are paths from the report. */
  ModuleFiles run(List<String> hints) {
    SymbolFile known;
    do {
      // A newly found executable tells the names and ids of its debug files.
      known = image;
      searchLocally(hints);
      if (known == image) {
        downloads.fetch(StoreKey.of(name, wanted), key -> needs(key.role()), this::tryFile);
      }
    } while (known != image);
    if (!hasLines()) {
      locations.stores().forEach(store -> log.add("Looked in " + store));
      if (locations.trees().stream().anyMatch(FileTree::isCut)) {
        log.add("Stopped after " + FileTree.MOST_FILES + " files of a folder; add a smaller one");
      }
    }
    return new ModuleFiles(image, debug, breakpad);
  }

  private void searchLocally(List<String> hints) {
    Set<String> names = names();
    for (SymbolFile found : new ModuleFiles(image, debug, null).all()) {
      tryAll(needsMore() ? beside(found.path, names) : List.of());
    }
    for (StoreKey key : StoreKey.of(name, wanted)) {
      tryAll(needs(key.role()) ? locations.stored(key) : List.of());
    }
    tryAll(needsMore() ? locations.named(names) : List.of());
    var hinted = new ArrayList<>(hints);
    hinted.add(String.valueOf(wanted.debugFile()));
    for (String hint : needsMore() ? hinted : List.<String>of()) {
      PathHints.localFile(hint).ifPresent(path -> tryAll(List.of(path)));
    }
    tryAll(needsMore() && BuildMatch.isKnown(wanted) ? locations.ofBuild(wanted) : List.of());
  }

  private Set<String> names() {
    Set<String> names = usualNames(name);
    if (wanted.debugFile() != null) {
      names.addAll(usualNames(ForeignPaths.fileName(wanted.debugFile())));
    }
    if (link != null) {
      names.add(link.name());
    }
    // A build-id tree may lie anywhere inside a folder.
    for (StoreKey key : StoreKey.of(name, wanted)) {
      if (key.layout() == StoreKey.Layout.BUILD_ID_TREE) {
        names.add(key.fileName());
      }
    }
    return names;
  }

  private List<Path> beside(Path file, Set<String> names) {
    var found = new ArrayList<Path>();
    for (Path path : new LinkedHashSet<>(List.of(file, realPath(file)))) {
      Path folder = path.resolveSibling(".").normalize();
      Path mirror =
          SymbolLocations.SYSTEM_DEBUG_FOLDER
              .resolve("." + folder.toString().replace(":", ""))
              .normalize();
      for (String sibling : names) {
        locations.listings.find(folder, List.of(sibling)).ifPresent(found::add);
        locations.listings.find(folder, List.of(".debug", sibling)).ifPresent(found::add);
        locations.listings.find(mirror, List.of(sibling)).ifPresent(found::add);
      }
      // A dSYM lies beside the executable, or beside the bundle that the executable is in.
      for (Path owner = path; owner.getParent() != null; owner = owner.getParent()) {
        String own = String.valueOf(path.getFileName());
        String bundle = String.valueOf(owner.getFileName());
        if (owner.equals(path) || bundle.endsWith(".app") || bundle.endsWith(".framework")) {
          locations
              .listings
              .find(
                  owner.getParent(),
                  List.of(bundle + ".dSYM", "Contents", "Resources", "DWARF", own))
              .ifPresent(found::add);
        }
      }
    }
    return found;
  }

  private static Path realPath(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException _) {
      return file;
    }
  }

  private boolean hasLines() {
    return debug != null && debug.hasLines();
  }

  private boolean needsMore() {
    return !hasLines() || (image == null && wantsCode);
  }

  private boolean needs(StoreKey.Role role) {
    return breakpad == null
        && (role == StoreKey.Role.IMAGE ? image == null && needsMore() : !hasLines());
  }

  private void tryAll(List<Path> paths) {
    for (Path path : paths) {
      if (needsMore() && tried.add(path) && !Files.isDirectory(path)) {
        tryFile(path).ifPresent(reason -> log.rejected(path, reason));
      }
    }
  }

  /** Accepts the file if it matches, or returns why it does not. */
  private Optional<String> tryFile(Path path) {
    try {
      List<SymbolFile> files = locations.open(path);
      for (SymbolFile file : files) {
        boolean linked =
            link != null && !BuildMatch.isKnown(file.identity) && link.matches(file.bytes);
        if (linked || BuildMatch.same(wanted, file.identity)) {
          accept(file);
          return Optional.empty();
        }
      }
      if (!BuildMatch.isKnown(wanted)) {
        return Optional.of(
            link != null
                ? "its checksum is not the one in the binary's debug link"
                : "the binary has no build id or debug link to check it against");
      }
      return Optional.of(BuildMatch.mismatch(wanted, files.getFirst().identity));
    } catch (UserError e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** Uses a file of the wanted build, if it adds anything. */
  void accept(SymbolFile file) {
    tried.add(file.path);
    boolean used = false;
    if (file.source instanceof BreakpadFile) {
      used = breakpad == null;
      breakpad = used ? file : breakpad;
    } else if (!hasLines() && (file.hasLines() || !file.hasCode() || hasMoreSymbols(file))) {
      used = true;
      debug = file;
    }
    if (image == null && file.binary != null && file.hasCode()) {
      used = true;
      image = file;
      try {
        link = DebugLink.of(file.binary).orElse(null);
      } catch (MalformedData _) {
        log.add("The debug link of " + file.path + " is corrupt");
      }
    }
    wanted = BuildMatch.merge(wanted, file.identity);
    if (used) {
      log.used(file.path);
      if (file.path.startsWith(locations.cache.root())) {
        locations.cache.markUsed(file.path);
      }
    }
  }

  /** An unstripped copy of a stripped executable. */
  private boolean hasMoreSymbols(SymbolFile file) {
    return image != null && file.symbols().size() > image.symbols().size();
  }
}
