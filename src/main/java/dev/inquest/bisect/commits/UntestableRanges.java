package dev.inquest.bisect.commits;

import java.util.Arrays;

/**
 * Guesses where the untestable commits lie. Skips with no verdict between them are taken for one
 * broken stretch, which probably reaches about as far again as it is known to.
 */
final class UntestableRanges {
  /** A stretch that hides the culprit is sampled until no gap exceeds 1/SAMPLES of its length. */
  private static final int SAMPLES = 8;

  private final int[] order;
  private final int[] skips;

  UntestableRanges(Candidates candidates) {
    order = candidates.left.stream().toArray();
    skips =
        candidates.skipped.stream()
            .filter(candidates.left::get)
            .map(commit -> Arrays.binarySearch(order, commit))
            .toArray();
  }

  /** The chance that a candidate which has not been probed can be judged. */
  double testable(int commit) {
    if (skips.length == 0) {
      return 1;
    }
    int at = Arrays.binarySearch(order, commit);
    int next = -Arrays.binarySearch(skips, at) - 1;
    int first = skips[0];
    int last = skips[skips.length - 1];
    double span = last - first + 2;
    if (next > 0 && next < skips.length) {
      double distance = Math.min(at - skips[next - 1], skips[next] - at);
      return distance / (distance + span) / skips.length;
    }
    double distance = next == 0 ? first - at : at - last;
    double room = next == 0 ? first + 1 : order.length - 1 - last;
    return Math.max(distance / (distance + span), distance / room);
  }

  /** Whether skips reach from one verdict to the other, and lie densely enough in between. */
  boolean hideTheCulprit() {
    if (skips.length == 0 || skips[0] != 0 || skips[skips.length - 1] != order.length - 2) {
      return false;
    }
    for (int i = 1; i < skips.length; i++) {
      if (skips[i] - skips[i - 1] > order.length / SAMPLES) {
        return false;
      }
    }
    return true;
  }
}
