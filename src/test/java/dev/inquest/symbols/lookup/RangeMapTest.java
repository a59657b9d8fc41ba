package dev.inquest.symbols.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RangeMapTest {
  @Property(seed = "1", tries = 300)
  void findsWhatAPlainSearchFinds(
      @ForAll List<@IntRange(max = 60) Integer> bounds, @ForAll @IntRange(max = 60) int address) {
    var ranges = new RangeMap.Builder();
    int count = bounds.size() / 2;
    for (int i = 0; i < count; i++) {
      ranges.add(bounds.get(2 * i), bounds.get(2 * i + 1), i);
    }
    int[] holding =
        IntStream.range(0, count)
            .filter(i -> bounds.get(2 * i) <= address && address < bounds.get(2 * i + 1))
            .toArray();
    RangeMap map = ranges.build();
    assertThat(map.lowest(address)).isEqualTo(holding.length == 0 ? RangeMap.NONE : holding[0]);
    assertThat(map.highest(address))
        .isEqualTo(holding.length == 0 ? RangeMap.NONE : holding[holding.length - 1]);
  }
}
