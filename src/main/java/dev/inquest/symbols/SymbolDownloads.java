package dev.inquest.symbols;

import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.StoreKey;
import dev.inquest.symbols.store.SymbolServer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Asks the user's servers for one module's files. Only the right files stay in the cache. */
final class SymbolDownloads {
  private final SymbolLocations locations;
  private final SearchLog log;
  private final Set<String> asked = new HashSet<>();

  SymbolDownloads(SymbolLocations locations, SearchLog log) {
    this.locations = locations;
    this.log = log;
  }

  /** {@code tryFile} accepts a downloaded file, or returns why it does not match. */
  void fetch(
      List<StoreKey> keys, Predicate<StoreKey> needed, Function<Path, Optional<String>> tryFile) {
    for (SymbolServer server : locations.servers) {
      for (StoreKey key : keys) {
        String url = server.address() + "/" + key;
        if (key.layout() == StoreKey.Layout.BUILD_ID_TREE || !needed.test(key) || !asked.add(url)) {
          continue;
        }
        try {
          server
              .fetch(key, locations.cache, locations.progress)
              .ifPresentOrElse(
                  file -> check(url, file, tryFile), () -> log.add("Not found at " + url));
        } catch (UserError e) {
          log.serverFailed(server.address(), e.getMessage());
        }
      }
    }
  }

  private void check(String url, Path file, Function<Path, Optional<String>> tryFile) {
    locations.forget(file);
    log.add("Downloaded " + url);
    tryFile
        .apply(file)
        .ifPresent(
            reason -> {
              log.rejected(url, reason);
              locations.forget(file);
              locations.cache.delete(file);
            });
  }
}
