package dev.inquest.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PullRequestsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Auto merge of #12 - a:b, r=c~~Successful merges:~ - #10 (x)|12",
        "Rollup merge of #10 - a:b|10",
        "Merge pull request #7 from a/b|7",
        "Revert \"Fold it (#3)\" (#4)~~Reverts #3|4",
        "Merge branch 'x'~~See merge request group/project!55|55",
        "Fold it~~Pull Request: https://example.org/a/b/pull/9|9",
        "Fold it~~Fixes a slip (#3)|",
        "Fix #3|"
      })
  void readsTheNumberThatAForgeWrote(String message, @Nullable Integer number) {
    assertThat(PullRequests.namedIn(message.replace('~', '\n'))).isEqualTo(number);
  }
}
