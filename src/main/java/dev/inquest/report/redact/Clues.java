package dev.inquest.report.redact;

import java.util.Arrays;
import java.util.List;

/** Finds any of many short texts in one pass, in either letter case, far faster than a pattern. */
final class Clues {
  private static final int BITS = 6;
  private static final int MASK = (1 << BITS) - 1;

  private final List<String> clues;

  /** For a hash of two characters, the indices of the clues that may start with them. */
  private final int[][] byFirstPair = new int[1 << (2 * BITS)][0];

  Clues(List<String> clues) {
    this.clues = clues;
    for (int index = 0; index < clues.size(); index++) {
      String clue = clues.get(index);
      // A clue of one character may be followed by any other.
      int from = clue.length() == 1 ? fold(clue.charAt(0)) << BITS : pairAt(clue, 0);
      int to = clue.length() == 1 ? from | MASK : from;
      for (int pair = from; pair <= to; pair++) {
        int count = byFirstPair[pair].length;
        byFirstPair[pair] = Arrays.copyOf(byFirstPair[pair], count + 1);
        byFirstPair[pair][count] = index;
      }
    }
  }

  /** The first offset from {@code from} on at which a clue starts, or -1. */
  int next(String text, int from) {
    for (int at = from; at + 1 < text.length(); at++) {
      for (int index : byFirstPair[pairAt(text, at)]) {
        if (isAt(index, text, at)) {
          return at;
        }
      }
    }
    return -1;
  }

  /** The indices of the clues that start at an offset which {@link #next} gave. */
  int[] at(String text, int at) {
    return Arrays.stream(byFirstPair[pairAt(text, at)]).filter(i -> isAt(i, text, at)).toArray();
  }

  private boolean isAt(int index, String text, int at) {
    String clue = clues.get(index);
    return text.regionMatches(true, at, clue, 0, clue.length());
  }

  private static int pairAt(String text, int at) {
    return fold(text.charAt(at)) << BITS | fold(text.charAt(at + 1));
  }

  private static int fold(char c) {
    return (c >= 'a' && c <= 'z' ? c - ' ' : c) & MASK;
  }
}
