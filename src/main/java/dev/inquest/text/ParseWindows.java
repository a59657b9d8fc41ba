package dev.inquest.text;

import dev.inquest.model.Span;
import dev.inquest.platform.Progress;
import dev.inquest.text.clean.Cleaner;
import dev.inquest.text.clean.Line;
import dev.inquest.text.frames.FrameLine;
import dev.inquest.text.frames.FrameReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Chooses what to parse: all of a short text, and of a long log the stretches around the hits of
 * {@link LogScan}, called anchors.
 */
final class ParseWindows {
  static final long READ_WHOLE = 2 << 20;

  /** A report can begin this far before its anchor, and end this far after its last frame. */
  private static final long MARGIN = 32 << 10;

  /** A stretch is cut at this size, between stacks if it can be, to bound the memory in use. */
  static final long LONG = 4 << 20;

  private static final long LONGEST = 32 << 20;
  private static final long LONGEST_LINE = 1 << 20;
  private static final int TAIL = 8 << 10;

  private final Document document;

  private ParseWindows(Document document) {
    this.document = document;
  }

  static List<Span> of(Document document, Progress progress) {
    if (document.size() <= READ_WHOLE) {
      return List.of(new Span(document.name(), 0, document.size()));
    }
    BitSet blocks = new LogScan(Dialects.literals(), document).blocks(progress);
    // The head of a build log says how the build was configured.
    blocks.set(0);
    return new ParseWindows(document).around(blocks, progress);
  }

  private List<Span> around(BitSet blocks, Progress progress) {
    var stretches = new ArrayList<Span>();
    long end = 0;
    for (int block = 0; block >= 0 && end < document.size(); block = next(blocks, end)) {
      long start = Math.max(end, lineNear(offset(block) - MARGIN, -1));
      end = lineNear(Math.max(start, offset(block + 1)) + MARGIN, 1);
      while (end < document.size()
          && end - start < LONGEST
          && ((end - start < LONG && isNearAnchor(blocks, end))
              || endsInStack(end, end - start >= LONG))) {
        progress.checkCancelled();
        end = lineNear(end + MARGIN, 1);
      }
      stretches.add(new Span(document.name(), start, end));
    }
    return stretches;
  }

  private static boolean isNearAnchor(BitSet blocks, long offset) {
    int block = next(blocks, offset - MARGIN);
    return block >= 0 && offset(block) <= offset + MARGIN;
  }

  private static int next(BitSet blocks, long offset) {
    return blocks.nextSetBit((int) (offset / LogScan.BLOCK));
  }

  private static long offset(int block) {
    return (long) block * LogScan.BLOCK;
  }

  /**
   * The nearest line start before ({@code step} -1) or after (+1) the offset. Gives up after {@link
   * #LONGEST_LINE} bytes.
   */
  private long lineNear(long offset, int step) {
    long at = Math.clamp(offset, 0, document.size());
    while (at > 0
        && at < document.size()
        && Math.abs(at - offset) < LONGEST_LINE
        && document.bytes().u8(at - 1) != '\n') {
      at += step;
    }
    return at;
  }

  /**
   * True if cutting at {@code end} may split a stack. With {@code deep}, only a stack that fills
   * the whole tail counts.
   */
  private boolean endsInStack(long end, boolean deep) {
    boolean frames = false;
    for (Line line : Cleaner.clean(document.bytes(), Math.max(0, end - TAIL), end)) {
      FrameLine frame = FrameReader.read(line.text());
      if (deep && frame != null && frame.number() == 0) {
        return false;
      }
      frames |= frame != null;
    }
    return frames;
  }
}
