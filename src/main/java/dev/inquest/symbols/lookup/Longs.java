package dev.inquest.symbols.lookup;

import java.util.Arrays;

/** A growable array of unboxed longs. */
public final class Longs {
  private long[] values = new long[8];
  private int size;

  public void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  public long get(int index) {
    return values[index];
  }

  public void set(int index, long value) {
    values[index] = value;
  }

  public int size() {
    return size;
  }

  public long[] toArray() {
    return Arrays.copyOf(values, size);
  }

  public void truncate(int length) {
    size = length;
  }

  /** In a sorted range, the index of the last value up to {@code key}; else {@code from - 1}. */
  public int floor(int from, int to, long key) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (values[middle] <= key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  public int floor(long key) {
    return floor(0, size, key);
  }

  /** The indexes in the order of their values. Equal values keep their order. */
  public int[] sortedIndexes() {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      order[i] = i;
    }
    sort(order.clone(), order, 0, size);
    return order;
  }

  /** A merge sort: the JDK sorts indexes by a key only if they are boxed. */
  private void sort(int[] source, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sort(target, source, from, middle);
    sort(target, source, middle, to);
    int left = from;
    int right = middle;
    for (int i = from; i < to; i++) {
      boolean takeLeft =
          right == to || (left < middle && values[source[left]] <= values[source[right]]);
      target[i] = source[takeLeft ? left++ : right++];
    }
  }
}
