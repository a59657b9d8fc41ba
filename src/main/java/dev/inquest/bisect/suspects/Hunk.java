package dev.inquest.bisect.suspects;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.util.IntList;
import org.eclipse.jgit.util.RawParseUtils;

/** Whole lines of one version of a file that became others in the next, as byte offsets. */
record Hunk(int oldStart, int oldEnd, int newStart, int newEnd) {
  private static final int BLOCK = 256;
  private static final int SMALL = 4 * BLOCK;
  private static final int DRIFT = 4096;

  /**
   * Most changes are small and most files large. So what is the same is passed over as bytes, and
   * only what is left is split into lines for a real diff.
   */
  static List<Hunk> between(byte[] before, byte[] after) {
    var hunks = new ArrayList<Hunk>();
    new Hunk(0, before.length, 0, after.length).refine(before, after, hunks);
    return hunks;
  }

  private void refine(byte[] before, byte[] after, List<Hunk> hunks) {
    int same = Arrays.mismatch(before, oldStart, oldEnd, after, newStart, newEnd);
    if (same < 0) {
      return;
    }
    int head = Math.max(0, lineStart(before, oldStart + same) - oldStart);
    int tail = commonTail(before, after, Math.min(oldEnd - oldStart, newEnd - newStart) - head);
    new Hunk(oldStart + head, oldEnd - tail, newStart + head, newEnd - tail)
        .split(before, after, hunks);
  }

  /** How many bytes of whole lines both end with, to within a block. */
  private int commonTail(byte[] before, byte[] after, int most) {
    int tail = 0;
    while (tail + BLOCK <= most
        && sameBlock(before, oldEnd - tail - BLOCK, after, newEnd - tail - BLOCK)) {
      tail += BLOCK;
    }
    return Math.max(0, oldEnd - lineEnd(before, oldEnd - tail) - 1);
  }

  /** Cuts both in two at a block that they share near their middles. */
  private void split(byte[] before, byte[] after, List<Hunk> hunks) {
    int oldSize = oldEnd - oldStart;
    int newSize = newEnd - newStart;
    for (int eighths = 4; eighths <= 6 && Math.min(oldSize, newSize) > SMALL; eighths++) {
      int anchor = lineStart(before, oldStart + oldSize / 8 * eighths);
      int expected = newStart + anchor - oldStart;
      int reach = anchor > oldStart + oldSize / 4 ? Math.abs(newSize - oldSize) + DRIFT : 0;
      for (int step = 0; step < 2 * reach; step++) {
        int at = expected + (step % 2 == 0 ? step / 2 : -step / 2 - 1);
        if (at > newStart
            && at + BLOCK <= newEnd
            && after[at - 1] == '\n'
            && sameBlock(before, anchor, after, at)) {
          new Hunk(oldStart, anchor, newStart, at).refine(before, after, hunks);
          new Hunk(anchor, oldEnd, at, newEnd).refine(before, after, hunks);
          return;
        }
      }
    }
    diffLines(before, after, hunks);
  }

  private void diffLines(byte[] before, byte[] after, List<Hunk> hunks) {
    byte[] old = Arrays.copyOfRange(before, oldStart, oldEnd);
    byte[] now = Arrays.copyOfRange(after, newStart, newEnd);
    IntList oldLines = RawParseUtils.lineMap(old, 0, old.length);
    IntList newLines = RawParseUtils.lineMap(now, 0, now.length);
    var diff = new HistogramDiff();
    // The fallback for very repetitive text is quadratic.
    diff.setFallbackAlgorithm(null);
    for (Edit edit :
        diff.diff(
            RawTextComparator.DEFAULT, new RawText(old, oldLines), new RawText(now, newLines))) {
      hunks.add(
          new Hunk(
              oldStart + oldLines.get(edit.getBeginA() + 1),
              oldStart + oldLines.get(edit.getEndA() + 1),
              newStart + newLines.get(edit.getBeginB() + 1),
              newStart + newLines.get(edit.getEndB() + 1)));
    }
  }

  private static boolean sameBlock(byte[] a, int inA, byte[] b, int inB) {
    return Arrays.equals(a, inA, inA + BLOCK, b, inB, inB + BLOCK);
  }

  static int lineStart(byte[] text, int position) {
    int start = position;
    while (start > 0 && text[start - 1] != '\n') {
      start--;
    }
    return start;
  }

  static int lineEnd(byte[] text, int position) {
    int end = position;
    while (end < text.length && text[end] != '\n') {
      end++;
    }
    return end;
  }
}
