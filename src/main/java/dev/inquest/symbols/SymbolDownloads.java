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
  private final SymbolLocations places;
  private final SearchLog trail;
  private final Set<String> asked = new HashSet<>();

  SymbolDownloads(SymbolLocations places, SearchLog trail) {
    this.places = places;
    this.trail = trail;
  }

  /** {@code judge} takes a file into use, or says why not. */
  void fetch(
      List<StoreKey> keys, Predicate<StoreKey> needed, Function<Path, Optional<String>> judge) {
    for (SymbolServer server : places.servers) {
      for (StoreKey key : keys) {
        String url = server.address() + "/" + key;
        if (key.layout() == StoreKey.Layout.BUILD_ID_TREE || !needed.test(key) || !asked.add(url)) {
          continue;
        }
        try {
          server
              .fetch(key, places.cache, places.progress)
              .ifPresentOrElse(
                  file -> check(url, file, judge), () -> trail.add("Not found at " + url));
        } catch (UserError e) {
          trail.serverFailed(server.address(), e.getMessage());
        }
      }
    }
  }

  private void check(String url, Path file, Function<Path, Optional<String>> judge) {
    places.forget(file);
    trail.add("Downloaded " + url);
    judge
        .apply(file)
        .ifPresent(
            reason -> {
              trail.turnedDown(url, reason);
              places.forget(file);
              places.cache.delete(file);
            });
  }
}
