package dev.inquest.symbols;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The log of one module's search, which the Modules pane shows. */
final class SearchLog {
  private static final int MOST_LINES = 200;

  private final Set<String> lines = new LinkedHashSet<>();
  private @Nullable String firstRejection;
  private @Nullable String firstOutage;

  synchronized void add(String line) {
    if (lines.size() < MOST_LINES) {
      lines.add(line);
    }
  }

  void used(Path file) {
    add("Used " + file);
  }

  synchronized void rejected(Object file, String reason) {
    String line = "Rejected " + file + ": " + reason;
    add(line);
    firstRejection = firstRejection != null ? firstRejection : line;
  }

  synchronized void serverFailed(String address, @Nullable String reason) {
    String line = "No file from " + address + ": " + reason;
    add(line);
    firstOutage = firstOutage != null ? firstOutage : line;
  }

  /** Why a server that may have had the file gave none. */
  synchronized Optional<String> firstOutage() {
    return Optional.ofNullable(firstOutage);
  }

  synchronized @Nullable String firstRejection() {
    return firstRejection;
  }

  synchronized List<String> lines() {
    return List.copyOf(lines);
  }
}
