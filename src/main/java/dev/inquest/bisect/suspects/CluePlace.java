package dev.inquest.bisect.suspects;

import dev.inquest.model.ForeignPaths;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A clue, looked up in the commit that fails.
 *
 * @param path null when the clue names no file of the repository
 * @param line null when neither the report nor the source tells which it is
 */
record CluePlace(Clue clue, @Nullable String function, @Nullable String path, @Nullable Line line) {

  /**
   * The line that a frame was at. Texts have no white space.
   *
   * @param reported false when it was found as the call of the next frame
   * @param near the lines around it, within its function
   * @param terms the longer names on it
   */
  record Line(String brief, boolean reported, String text, List<String> near, List<String> terms) {}

  List<String> terms() {
    return line == null ? List.of() : line.terms;
  }

  /** Whether a file is this one, perhaps before it moved to another folder. */
  boolean isIn(String file) {
    return path != null && ForeignPaths.fileName(path).equals(ForeignPaths.fileName(file));
  }
}
