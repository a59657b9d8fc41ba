package dev.inquest.bisect.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FitWeightsTest {
  @Test
  void learnsWhichColumnsPointToTheCulprit() {
    var random = new Random(1);
    var regressions = new ArrayList<Regression>();
    for (int i = 0; i < 100; i++) {
      var scores = new Scores(64);
      int culprit = random.nextInt(64);
      scores.share(Relation.FILE)[culprit] = 1;
      scores.share(Relation.LINE)[random.nextInt(64)] = 1;
      scores.scale(Trait.TIDIES)[(culprit + 1) % 64] = 1;
      scores.share(Relation.FILE)[(culprit + 1) % 64] = 1;
      regressions.add(new Regression("one", "all", 1, scores, culprit));
    }
    Weights weights = FitWeights.fit(regressions);
    assertThat(weights.of(Relation.FILE)).isGreaterThan(5 * weights.of(Relation.LINE));
    assertThat(weights.scales().get(Trait.TIDIES.name())).isLessThan(0.3);
    assertThat(regressions)
        .filteredOn(it -> it.probes(weights.chances(it.scores(), false)) <= 4)
        .hasSizeGreaterThan(90);
  }

  @Test
  void everyRelationAndTraitHasAWeight() {
    assertThat(Weights.FITTED.shares().keySet())
        .containsExactlyInAnyOrderElementsOf(Stream.of(Relation.values()).map(Enum::name).toList());
    assertThat(Weights.FITTED.scales().keySet())
        .containsAll(Stream.of(Trait.values()).map(Enum::name).toList());
  }
}
