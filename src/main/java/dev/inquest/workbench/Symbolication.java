package dev.inquest.workbench;

import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.symbols.SymbolFinder;
import dev.inquest.symbols.store.SymbolCache;
import dev.inquest.symbols.store.SymbolServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Names a case's frames from the symbols that its paths and the user's settings lead to. */
public final class Symbolication {
  private Symbolication() {}

  /** A finder for some paths and servers, and after them those of the settings. */
  public static SymbolFinder finder(
      Workspace workspace, List<Path> paths, List<String> servers, Progress progress) {
    Settings settings = workspace.settings();
    var allPaths = new ArrayList<>(paths);
    for (String folder : settings.symbolFolders()) {
      allPaths.add(Path.of(folder));
    }
    var addresses = new LinkedHashSet<>(servers);
    addresses.addAll(settings.symbolServers());
    return new SymbolFinder(
        allPaths,
        addresses.stream().map(SymbolServer::new).toList(),
        SymbolCache.of(workspace.folders(), settings.cacheGibibytes()),
        progress);
  }
}
