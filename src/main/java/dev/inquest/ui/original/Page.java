package dev.inquest.ui.original;

import dev.inquest.model.Span;
import dev.inquest.platform.ColourCodes;
import dev.inquest.text.Document;
import dev.inquest.ui.controls.CodeView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The part of a document that is shown.
 *
 * @param starts the offset of each line, and then that of the page's end
 */
record Page(Document document, long[] starts, List<String> lines) {
  private static final int MOST_LINES = 3000;
  private static final int MOST_BYTES = 400_000;
  // Colour codes and other control characters, which a terminal would not have shown either.
  private static final Pattern UNSEEN =
      Pattern.compile(ColourCodes.REGEX + "|[\\p{Cntrl}&&[^\\t]]");

  /** The page that starts at an offset. */
  static Page from(Document document, long start) {
    long[] starts = new long[MOST_LINES + 1];
    var lines = new ArrayList<String>();
    long at = start;
    while (at < document.size() && lines.size() < MOST_LINES && at - start < MOST_BYTES) {
      long end = endOfLine(document, at);
      starts[lines.size()] = at;
      lines.add(UNSEEN.matcher(document.text(at, end)).replaceAll(""));
      at = end;
    }
    starts[lines.size()] = at;
    return new Page(document, Arrays.copyOf(starts, lines.size() + 1), lines);
  }

  /** A page with the offset in its first half. */
  static Page around(Document document, long offset) {
    return from(document, stepBack(document, Math.min(offset, document.size()), 2));
  }

  Page next() {
    return from(document, end());
  }

  Page previous() {
    return from(document, stepBack(document, start(), 1));
  }

  long start() {
    return starts[0];
  }

  long end() {
    return starts[lines.size()];
  }

  boolean isWhole() {
    return start() == 0 && end() == document.size();
  }

  boolean holds(Span span) {
    return span.input().equals(document.name()) && start() <= span.start() && span.start() < end();
  }

  /** The line that holds an offset; the nearest, for one outside the page. */
  int lineAt(long offset) {
    int found = Arrays.binarySearch(starts, offset);
    return Math.clamp(found >= 0 ? found : -found - 2, 0, Math.max(0, lines.size() - 1));
  }

  Span spanOf(int line) {
    return new Span(
        document.name(),
        starts[Math.min(line, lines.size())],
        starts[Math.min(line + 1, lines.size())]);
  }

  /** A line too long to lay out goes on in the next row, so that nothing is hidden. */
  private static long endOfLine(Document document, long start) {
    long limit = Math.min(document.size(), start + CodeView.LONGEST_LINE);
    for (long at = start; at < limit; at++) {
      if (document.bytes().u8(at) == '\n') {
        return at + 1;
      }
    }
    return startOfCharacter(document, limit, start + 1);
  }

  /** Goes back by a page, or by the given share of one, to the start of a line. */
  private static long stepBack(Document document, long offset, int share) {
    long limit = Math.max(0, offset - MOST_BYTES / share);
    long lineStart = -1;
    int lines = 0;
    for (long at = offset - 1; at >= limit && lines <= MOST_LINES / share; at--) {
      if (document.bytes().u8(at) == '\n') {
        lineStart = at + 1;
        lines++;
      }
    }
    if (limit == 0 && lines <= MOST_LINES / share) {
      return 0;
    }
    return lineStart >= 0 && lineStart < offset ? lineStart : startOfCharacter(document, limit, 0);
  }

  private static long startOfCharacter(Document document, long offset, long least) {
    long at = offset;
    while (at > Math.max(least, offset - 3)
        && at < document.size()
        && (document.bytes().u8(at) & 0xc0) == 0x80) {
      at--;
    }
    return at;
  }
}
