package dev.inquest.symbols.lookup;

/** Numbers that are looked up by address. Ranges may overlap. */
public final class RangeMap {
  public static final long NONE = -1;

  private final Longs starts = new Longs();
  private final long[] ends;
  private final long[] values;

  /** The furthest end of the ranges up to each one, which tells a search when to stop. */
  private final long[] reach;

  private RangeMap(Builder builder) {
    int[] order = builder.starts.sortedIndexes();
    ends = new long[order.length];
    values = new long[order.length];
    reach = new long[order.length];
    for (int i = 0; i < order.length; i++) {
      starts.add(builder.starts.get(order[i]));
      ends[i] = builder.ends.get(order[i]);
      values[i] = builder.values.get(order[i]);
      reach[i] = i == 0 ? ends[i] : Math.max(ends[i], reach[i - 1]);
    }
  }

  /** The lowest value of the ranges that hold an address, or {@link #NONE}. */
  public long lowest(long address) {
    return find(address, true);
  }

  public long highest(long address) {
    return find(address, false);
  }

  private long find(long address, boolean lowest) {
    long best = NONE;
    for (int i = starts.floor(address); i >= 0 && reach[i] > address; i--) {
      if (ends[i] > address && (best == NONE || (values[i] < best) == lowest)) {
        best = values[i];
      }
    }
    return best;
  }

  public static final class Builder {
    private final Longs starts = new Longs();
    private final Longs ends = new Longs();
    private final Longs values = new Longs();

    /** {@code end} is exclusive. Empty ranges are left out. */
    public void add(long start, long end, long value) {
      if (start < end && value >= 0) {
        starts.add(start);
        ends.add(end);
        values.add(value);
      }
    }

    public RangeMap build() {
      return new RangeMap(this);
    }
  }
}
