package dev.inquest.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.model.search.Judgement.Outcome;
import dev.inquest.platform.Exit;
import dev.inquest.triage.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "its exit statuses are those of POSIX signals")
class OracleTest {
  private static final String OVERFLOW =
      "sum.c:4:12: runtime error: signed integer overflow: 2147483647 + 1 cannot be represented in"
          + " type 'int'\n";
  private static final String ASSERTION = "app: parse.c:9: parse: Assertion `depth > 0' failed.\n";

  private static Exit exit(int status, String output) {
    return new Exit(status, false, output, false, 1);
  }

  private static Outcome judge(String wanted, Exit exit) {
    return new Oracle.SameFailure(
            Exits.failures(exit(1, wanted)).getFirst(), Comparison.Shared.INPUT)
        .judge(exit)
        .outcome();
  }

  private static String undefined(String... symbols) {
    var text = new StringBuilder();
    for (String symbol : symbols) {
      text.append("ld.lld: error: undefined symbol: " + symbol + "\n>>> referenced by main.c\n\n");
    }
    return text.toString();
  }

  @Test
  void theSameFailureIsBadWhateverTheStatus() {
    assertThat(judge(OVERFLOW, exit(0, OVERFLOW.replace("+ 1", "+ 5")))).isEqualTo(Outcome.FAILED);
    assertThat(judge(OVERFLOW, new Exit(143, true, OVERFLOW, false, 9))).isEqualTo(Outcome.FAILED);
  }

  @Test
  void onlyACleanSuccessIsGood() {
    assertThat(judge(ASSERTION, exit(0, "all well\n"))).isEqualTo(Outcome.PASSED);
    assertThat(judge(ASSERTION, exit(0, OVERFLOW))).isEqualTo(Outcome.OTHER_FAILURE);
    assertThat(judge(ASSERTION, exit(1, "usage: app FILE\n"))).isEqualTo(Outcome.ERROR);
    assertThat(judge(ASSERTION, exit(134, ""))).isEqualTo(Outcome.CANNOT_TELL);
    assertThat(judge(ASSERTION, exit(137, ""))).isEqualTo(Outcome.KILLED);
    assertThat(judge(ASSERTION, new Exit(143, true, "", false, 9))).isEqualTo(Outcome.TIMED_OUT);
    assertThat(judge(ASSERTION, new Exit(0, false, "cut", true, 9))).isEqualTo(Outcome.UNTESTABLE);
  }

  @Test
  void aLinkErrorIsTheSameWhenTheWantedSymbolIsAmongThoseReported() {
    assertThat(judge(undefined("wanted", "x"), exit(1, undefined("y", "wanted"))))
        .isEqualTo(Outcome.FAILED);
    assertThat(judge(undefined("wanted", "x"), exit(1, undefined("x"))))
        .isEqualTo(Outcome.CANNOT_TELL);
  }

  @ParameterizedTest
  @CsvSource({
    "0,PASSED",
    "1,FAILED",
    "124,FAILED",
    "125,UNTESTABLE",
    "126,CANNOT_START",
    "127,CANNOT_START",
    "134,FAILED",
    "137,KILLED",
    "139,FAILED",
    "143,UNTESTABLE",
    "255,UNTESTABLE"
  })
  void followsGitsProtocol(int status, Outcome outcome) {
    assertThat(new Oracle.ExitStatus().judge(exit(status, "")).outcome()).isEqualTo(outcome);
  }

  @Test
  void aFullDiskIsNoVerdict() {
    Exit full = exit(1, "as: a.o: No space left on device\n");
    assertThatThrownBy(() -> new Oracle.ExitStatus().judge(full))
        .hasMessageContaining("disk is full");
    assertThatThrownBy(() -> judge(ASSERTION, full)).hasMessageContaining("disk is full");
  }
}
