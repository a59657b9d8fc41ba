package dev.inquest.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of the search for one module's symbols.
 *
 * @param file the file that was used; for a missing module, a local one that seems to fit
 * @param trail each place that was tried, with why its file was rejected
 */
public record ModuleStatus(
    LoadedModule module, State state, @Nullable String file, String summary, List<String> trail) {
  public enum State {
    MATCHED,
    /** In use, though the report holds no identity to check it against. */
    UNCHECKED,
    REJECTED,
    MISSING
  }
}
