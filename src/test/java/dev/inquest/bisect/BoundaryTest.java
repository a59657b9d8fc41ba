package dev.inquest.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.search.Verdict;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BoundaryTest {
  private static final Boundary ALL = new Boundary(-1, 5000);

  @Property(seed = "1", tries = 100)
  void findsTheFirstBadLimitInFewProbes(
      @ForAll @IntRange(max = 5000) int guilty, @ForAll @IntRange(min = 1, max = 3) int width) {
    var probes = new AtomicInteger();
    Boundary found =
        ALL.narrow(
            List.of(4999),
            width,
            limit -> {
              probes.incrementAndGet();
              return limit < guilty ? Verdict.GOOD : Verdict.BAD;
            });
    assertThat(found).isEqualTo(new Boundary(guilty - 1, guilty));
    assertThat(probes.get()).isLessThanOrEqualTo(14 * width);
  }

  @Property(seed = "1", tries = 100)
  void otherFailuresNeverLeadToAWrongPass(
      @ForAll @IntRange(max = 5000) int guilty,
      @ForAll @IntRange(max = 4999) int from,
      @ForAll @IntRange(max = 2000) int length) {
    Boundary found =
        ALL.narrow(
            List.of(),
            2,
            limit ->
                limit >= from && limit < from + length
                    ? Verdict.SKIP
                    : limit < guilty ? Verdict.GOOD : Verdict.BAD);
    assertThat(guilty).isGreaterThan(found.good()).isLessThanOrEqualTo(found.bad());
    if (guilty < from - 100 || guilty > from + length + 100) {
      assertThat(found.isExact()).isTrue();
    }
  }
}
