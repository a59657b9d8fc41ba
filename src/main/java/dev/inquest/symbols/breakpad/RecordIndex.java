package dev.inquest.symbols.breakpad;

import dev.inquest.binary.Bytes;
import dev.inquest.symbols.lookup.Longs;
import dev.inquest.symbols.lookup.RangeMap;
import java.util.HashMap;
import java.util.Map;

/**
 * Where each record is in a symbol file: the position of its name for FILE and INLINE_ORIGIN, and
 * of its address for the others.
 */
record RecordIndex(
    Map<Long, Long> files,
    Map<Long, Long> origins,
    RangeMap functions,
    RangeMap publics,
    RangeMap callFrames,
    RangeMap frameData,
    RangeMap framePointerData) {

  static RecordIndex of(Bytes file) {
    var files = new HashMap<Long, Long>();
    var origins = new HashMap<Long, Long>();
    var functions = new RangeMap.Builder();
    var callFrames = new RangeMap.Builder();
    var frameData = new RangeMap.Builder();
    var framePointerData = new RangeMap.Builder();
    var starts = new Longs();
    var publicPlaces = new Longs();
    for (var in = new RecordReader(file, 0); in.hasMore(); in.skipLine()) {
      if (in.peek() < 'F' || in.peek() > 'Z') {
        continue;
      }
      if (in.take("FUNC m ") || in.take("FUNC ")) {
        starts.add(addRange(in, functions));
        publicPlaces.add(RangeMap.NONE);
      } else if (in.take("PUBLIC m ") || in.take("PUBLIC ")) {
        publicPlaces.add(in.position());
        starts.add(in.hex());
      } else if (in.take("STACK CFI INIT ")) {
        addRange(in, callFrames);
      } else if (in.take("STACK WIN 4 ")) {
        addRange(in, frameData);
      } else if (in.take("STACK WIN 0 ")) {
        addRange(in, framePointerData);
      } else if (in.take("FILE ")) {
        files.put(in.decimal(), in.position());
      } else if (in.take("INLINE_ORIGIN ")) {
        origins.put(in.decimal(), in.position());
      }
    }
    return new RecordIndex(
        files,
        origins,
        functions.build(),
        publics(starts, publicPlaces),
        callFrames.build(),
        frameData.build(),
        framePointerData.build());
  }

  private static long addRange(RecordReader in, RangeMap.Builder ranges) {
    long place = in.position();
    long start = in.hex();
    ranges.add(start, start + in.hex(), place);
    return start;
  }

  /** A public symbol has no size: it runs to the next function or public symbol. */
  private static RangeMap publics(Longs starts, Longs places) {
    var publics = new RangeMap.Builder();
    int[] order = starts.sortedIndexes();
    for (int i = 0; i < order.length; i++) {
      long end = i + 1 < order.length ? starts.get(order[i + 1]) : Long.MAX_VALUE;
      publics.add(starts.get(order[i]), end, places.get(order[i]));
    }
    return publics.build();
  }
}
