package dev.inquest.dump.snapshot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds which of some ranges of addresses holds an address. */
public final class RangeIndex<T extends RangeIndex.Ranged> {
  private final List<T> sorted;

  public interface Ranged {
    long start();

    long size();

    default long end() {
      return start() + size();
    }

    default boolean holds(long address) {
      return address >= start() && address - start() < size();
    }
  }

  public RangeIndex(List<T> ranges) {
    sorted = new ArrayList<>(ranges);
    sorted.sort(Comparator.comparingLong(Ranged::start));
  }

  public List<T> all() {
    return sorted;
  }

  /** Of ranges that overlap, only the last to start at or before the address is considered. */
  public @Nullable T at(long address) {
    int low = 0;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted.get(middle).start() <= address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low > 0 && sorted.get(low - 1).holds(address) ? sorted.get(low - 1) : null;
  }
}
