package dev.inquest.symbols;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The account of one module's search that the user reads. */
final class SearchLog {
  private static final int LONGEST = 200;

  private final Set<String> lines = new LinkedHashSet<>();
  private @Nullable String firstRefusal;
  private @Nullable String firstOutage;

  synchronized void add(String line) {
    if (lines.size() < LONGEST) {
      lines.add(line);
    }
  }

  void used(Path file) {
    add("Used " + file);
  }

  synchronized void turnedDown(Object file, String reason) {
    String line = "Rejected " + file + ": " + reason;
    add(line);
    firstRefusal = firstRefusal != null ? firstRefusal : line;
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

  synchronized @Nullable String firstRefusal() {
    return firstRefusal;
  }

  synchronized List<String> lines() {
    return List.copyOf(lines);
  }
}
