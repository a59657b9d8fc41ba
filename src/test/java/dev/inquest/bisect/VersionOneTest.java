package dev.inquest.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.search.Judgement;
import dev.inquest.model.search.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionOneTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BAD  | same failure: llc crashed      | FAILED        | llc crashed
          BAD  | the IR is broken: Bad token    | FAILED        | Bad token
          SKIP | another failure: llc crashed   | OTHER_FAILURE | llc crashed
          SKIP | rejects the input: no such type | ERROR         | no such type
          """)
  void aStoredSentenceBecomesAnOutcomeAndItsDetail(
      Verdict verdict, String reason, Judgement.Outcome outcome, String detail) {
    assertThat(VersionOne.judgement(verdict, reason)).isEqualTo(Judgement.of(outcome, detail));
  }
}
