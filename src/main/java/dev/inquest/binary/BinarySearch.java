package dev.inquest.binary;

import java.util.function.LongUnaryOperator;

/** Binary search in a table that lies in a file. */
public final class BinarySearch {
  private BinarySearch() {}

  /** The index of the last of {@code count} rising keys that is at most {@code wanted}, or -1. */
  public static long floor(long count, LongUnaryOperator keyAt, long wanted) {
    long low = 0;
    long high = count;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (keyAt.applyAsLong(middle) <= wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
