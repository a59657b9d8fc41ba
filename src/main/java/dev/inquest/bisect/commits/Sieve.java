package dev.inquest.bisect.commits;

import dev.inquest.platform.Exit;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.text.TextReader;

/**
 * Reads very long output as it passes, so that a failure in the part that is dropped still counts.
 */
final class Sieve {
  private static final int WINDOW = 4 << 20;
  private static final int OVERLAP = 1 << 16;
  private static final int KEPT_LIMIT = 4 * WINDOW;

  private final StringBuilder window = new StringBuilder();
  private final StringBuilder kept = new StringBuilder();

  synchronized void take(String text) {
    window.append(text);
    if (window.length() < WINDOW) {
      return;
    }
    if (kept.length() < KEPT_LIMIT) {
      var reading = TextReader.read(Document.of("output", window.toString()), Progress.NONE);
      if (!reading.analysis().failures().isEmpty()) {
        kept.append(window).append('\n');
      }
    }
    window.delete(0, window.length() - OVERLAP);
  }

  /** The same ending, with the parts of the output that hold failures put back. */
  synchronized Exit restore(Exit exit) {
    return exit.cut()
        ? new Exit(exit.status(), exit.timedOut(), kept + exit.output(), false, exit.seconds())
        : exit;
  }
}
