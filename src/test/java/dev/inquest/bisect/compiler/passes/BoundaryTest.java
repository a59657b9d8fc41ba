package dev.inquest.bisect.compiler.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Probe.Verdict;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BoundaryTest {
  private static final Boundary ALL = new Boundary(-1, 5000);

  @Property(seed = "1", tries = 300)
  void findsTheFirstBadLimitInFewRounds(
      @ForAll @IntRange(max = 5000) int guilty, @ForAll @IntRange(min = 1, max = 3) int width) {
    var rounds = new ArrayList<List<Integer>>();
    Boundary found =
        Boundary.narrow(
            ALL,
            List.of(4999),
            width,
            limits -> {
              rounds.add(limits);
              return limits.stream()
                  .map(limit -> limit < guilty ? Verdict.GOOD : Verdict.BAD)
                  .toList();
            });
    assertThat(found).isEqualTo(new Boundary(guilty - 1, guilty));
    assertThat(rounds).hasSizeLessThanOrEqualTo(14);
  }

  @Property(seed = "1", tries = 300)
  void otherFailuresNeverLeadToAWrongPass(
      @ForAll @IntRange(max = 5000) int guilty,
      @ForAll @IntRange(max = 4999) int from,
      @ForAll @IntRange(max = 2000) int length) {
    Boundary found =
        Boundary.narrow(
            ALL,
            List.of(),
            2,
            limits ->
                limits.stream()
                    .map(
                        limit ->
                            limit >= from && limit < from + length
                                ? Verdict.SKIP
                                : limit < guilty ? Verdict.GOOD : Verdict.BAD)
                    .toList());
    assertThat(guilty).isGreaterThan(found.good()).isLessThanOrEqualTo(found.bad());
    if (guilty < from - 100 || guilty > from + length + 100) {
      assertThat(found.isExact()).isTrue();
    }
  }
}
