package dev.inquest.bisect.compiler.probing;

import dev.inquest.platform.CappedText;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A compiler's output, line by line, less the lines that we asked it for. Those name passes and
 * quote code, so a failure must never be read from them.
 */
final class Transcript implements Consumer<String> {
  private static final int LIMIT = 4 << 20;

  final CappedText kept = new CappedText(LIMIT);
  private final StringBuilder line = new StringBuilder();
  private final Predicate<String> taker;
  private final CappedText log;

  /** {@code taker} hears each line, and says whether it takes it out. */
  Transcript(Predicate<String> taker, CappedText log) {
    this.taker = taker;
    this.log = log;
  }

  @Override
  public synchronized void accept(String piece) {
    int start = 0;
    for (int end; (end = piece.indexOf('\n', start)) >= 0; start = end + 1) {
      line.append(piece, start, end);
      endLine();
    }
    line.append(piece, start, piece.length());
    if (line.length() > LIMIT) {
      endLine();
    }
  }

  synchronized String finish() {
    if (!line.isEmpty()) {
      endLine();
    }
    return kept.toString();
  }

  private void endLine() {
    String text = line.toString().stripTrailing();
    line.setLength(0);
    if (!taker.test(text) && !text.startsWith("BISECT: ")) {
      kept.append(text + "\n");
      log.append(text + "\n");
    }
  }
}
