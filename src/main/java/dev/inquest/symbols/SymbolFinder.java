package dev.inquest.symbols;

import dev.inquest.binary.Cpu;
import dev.inquest.binary.Identity;
import dev.inquest.model.LoadedModule;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.FileTree;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.symbols.store.SymbolServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds modules' binaries and debug files. It remembers what it saw, so make one for each run. */
public final class SymbolFinder {
  final SymbolLocations locations;

  private final Map<LoadedModule, ModuleSymbols> found = new HashMap<>();
  private final Map<ModuleFiles, BuildReader> readers = new HashMap<>();

  /** {@code paths} are the files and folders that the user pointed to, the most wanted first. */
  public SymbolFinder(
      List<Path> paths, List<SymbolServer> servers, SymbolCache cache, Progress progress) {
    locations = new SymbolLocations(paths, servers, cache, progress);
  }

  public ModuleSymbols find(LoadedModule module) {
    return find(new ModuleFrames(module, List.of(), Set.of(), ""));
  }

  boolean hasUserPlaces() {
    return !locations.files.isEmpty()
        || !locations.folders.isEmpty()
        || !locations.servers.isEmpty();
  }

  synchronized ModuleSymbols find(ModuleFrames frames) {
    // The result depends on the frames if there is no build id, or if they all have names already.
    boolean cacheable =
        frames.all().isEmpty()
            || (frames.lacksNames() && BuildMatch.isKnown(BuildMatch.of(frames.module())));
    return cacheable ? found.computeIfAbsent(frames.module(), _ -> search(frames)) : search(frames);
  }

  private ModuleSymbols search(ModuleFrames frames) {
    LoadedModule module = frames.module();
    locations.progress.report("Finding symbols for " + module.name(), -1);
    Identity wanted = BuildMatch.of(module);
    var log = new SearchLog();
    var search = new ModuleSearch(locations, module.name(), wanted, module.base() != null, log);
    ModuleFiles files = ModuleFiles.NONE;
    Path offer = null;
    if (BuildMatch.isKnown(wanted)) {
      files = search.run(frames.lacksNames() ? List.of(module.path()) : List.of());
    } else {
      var choice = new UncheckedChoice(locations, frames, log);
      Optional<SymbolFile> chosen = choice.choose();
      if (chosen.isPresent()) {
        search.accept(chosen.get());
        files = search.run(List.of());
      } else if (log.firstRejection() == null) {
        offer = choice.offer().orElse(null);
      }
    }
    BuildReader reader =
        readers.computeIfAbsent(
            files, all -> new BuildReader(locations, all, all.all().reversed()));
    return new ModuleSymbols(module, files, reader, BuildMatch.isKnown(wanted), log, offer);
  }

  /**
   * The symbols of a file, or of a dSYM bundle, with its debug files.
   *
   * @param cpu chooses within a universal file
   */
  public ModuleSymbols open(Path given, @Nullable Cpu cpu) {
    Path path = given.toAbsolutePath().normalize();
    Path bundled = path.resolve("Contents/Resources/DWARF");
    if (Files.isDirectory(bundled)) {
      path = new FileTree(bundled, locations.progress).files().stream().findFirst().orElse(path);
    }
    SymbolFile file;
    try {
      file = choose(locations.open(path), cpu);
    } catch (UserError e) {
      throw new UserError("Cannot use " + given + ": " + e.getMessage(), e);
    }
    var log = new SearchLog();
    var module = new LoadedModule(path.toString(), null, null, null, null, null);
    var search = new ModuleSearch(locations, module.name(), Identity.NONE, false, log);
    search.accept(file);
    ModuleFiles files = search.run(List.of());
    // Like llvm-symbolizer, spell names from DWARF when the file itself has been stripped of them.
    List<SymbolFile> tables = files.lines() != null ? List.of(file) : files.all().reversed();
    return new ModuleSymbols(
        module, files, new BuildReader(locations, files, tables), true, log, null);
  }

  private static SymbolFile choose(List<SymbolFile> files, @Nullable Cpu cpu) {
    if (files.getFirst().binary != null && files.getFirst().binary.isObject()) {
      throw new UserError("it is an object file, which has no addresses until it is linked");
    }
    List<SymbolFile> fitting =
        files.stream()
            .filter(file -> cpu == null || file.binary == null || file.binary.cpu() == cpu)
            .toList();
    if (fitting.isEmpty() || (cpu == null && fitting.size() > 1)) {
      var cpus = files.stream().map(file -> file.binary == null ? Cpu.OTHER : file.binary.cpu());
      throw new UserError(
          "choose one of its processors with --arch: "
              + cpus.toList().toString().toLowerCase(Locale.ROOT));
    }
    return fitting.getFirst();
  }
}
