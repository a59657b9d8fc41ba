package dev.inquest.bisect;

import dev.inquest.platform.Exit;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.text.TextReader;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A program's output, gathered for an oracle. Of very long output it keeps the start, the end and
 * the parts that hold a failure, so that none is lost in the middle. Thread-safe.
 */
public final class Transcript implements Consumer<String> {
  private static final int WINDOW = 4 << 20;
  private static final int OVERLAP = 1 << 16;
  private static final int MOST_KEPT = 4 * WINDOW;

  private final Predicate<String> keeps;
  private final StringBuilder line = new StringBuilder();
  private final StringBuilder window = new StringBuilder();
  private final StringBuilder kept = new StringBuilder();
  private boolean lostFailures;

  /** {@code keeps} is called with each line, and returns false to hide it from the oracle. */
  public Transcript(Predicate<String> keeps) {
    this.keeps = keeps;
  }

  @Override
  public synchronized void accept(String piece) {
    int start = 0;
    for (int end; (end = piece.indexOf('\n', start)) >= 0; start = end + 1) {
      line.append(piece, start, end);
      endLine();
    }
    line.append(piece, start, piece.length());
    if (line.length() > WINDOW) {
      endLine();
    }
  }

  /** {@code exit} with this transcript as its output. */
  public synchronized Exit of(Exit exit) {
    if (!line.isEmpty()) {
      endLine();
    }
    return new Exit(
        exit.status(), exit.timedOut(), kept.toString() + window, lostFailures, exit.seconds());
  }

  private void endLine() {
    String text = line.toString().stripTrailing();
    line.setLength(0);
    if (keeps.test(text)) {
      window.append(text).append('\n');
    }
    if (window.length() >= WINDOW) {
      slide();
    }
  }

  private void slide() {
    var reading = TextReader.read(Document.of("output", window.toString()), Progress.NONE);
    if (reading.analysis().failures().isEmpty()) {
      kept.append(kept.isEmpty() ? window.substring(0, OVERLAP) + "\n" : "");
    } else if (kept.length() < MOST_KEPT) {
      kept.append(window);
    } else {
      lostFailures = true;
    }
    window.delete(0, window.length() - OVERLAP);
  }
}
