package dev.inquest.triage;

import static dev.inquest.triage.Comparison.Verdict.CANNOT_TELL;
import static dev.inquest.triage.Comparison.Verdict.DIFFERENT;
import static dev.inquest.triage.Comparison.Verdict.SAME;
import static dev.inquest.triage.Failures.crash;
import static dev.inquest.triage.Failures.first;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.triage.Comparison.Shared;
import dev.inquest.triage.Comparison.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The comparison on pairs of real logs, and what a search may conclude that two reports cannot. */
class PairsTest {
  private static Failure log(String name) throws IOException {
    return first(IOUtils.resourceToString("/pairs/" + name + ".txt", StandardCharsets.UTF_8));
  }

  private static void check(Failure a, Failure b, Shared shared, Verdict... right) {
    Comparison found = Comparison.of(a, b, shared);
    assertThat(found.verdict()).as(found.reason()).isIn(List.of(right));
    assertThat(Comparison.of(b, a, shared).verdict()).isEqualTo(found.verdict());
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/pairs/verdicts.csv")
  void comparesRealLogs(String a, String b, Shared shared, String right) throws IOException {
    Verdict[] verdicts = Stream.of(right.split(" ")).map(Verdict::valueOf).toArray(Verdict[]::new);
    check(log(a), log(b), shared, verdicts);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/pairs/verdicts.csv")
  void aSearchKnowsEveryFailureAgain(String a, String b) throws IOException {
    for (Failure failure : List.of(log(a), log(b))) {
      check(failure, failure, Shared.INPUT, SAME);
      check(failure, failure, Shared.BUILD, SAME);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INPUT", "BUILD"})
  void aSearchKnowsSilentDeathsAndHangs(Shared shared) {
    Failure silent = crash().build();
    Failure hang = Failure.builder(Failure.Kind.HANG).build();
    check(silent, silent, shared, SAME);
    check(silent, crash().details(Map.of(Failure.SIGNAL, "SIGFPE")).build(), shared, DIFFERENT);
    check(silent, crash("widen").build(), shared, CANNOT_TELL);
    check(hang, crash("spin").kind(Failure.Kind.HANG).build(), shared, SAME);
    check(hang, silent, shared, DIFFERENT);
    check(hang, hang, Shared.NOTHING, CANNOT_TELL);
  }

  @Test
  void aHangIsNotACrashInItsFunction() {
    Failure hang = crash("transfer", "main").kind(Failure.Kind.HANG).details(Map.of()).build();
    assertThat(Triage.of(hang).signature()).isEqualTo("hang in transfer");
    check(hang, crash("transfer", "main").build(), Shared.NOTHING, DIFFERENT);
    check(hang, hang, Shared.NOTHING, SAME);
    check(
        hang,
        crash("step", "transfer").kind(Failure.Kind.HANG).build(),
        Shared.NOTHING,
        CANNOT_TELL);
  }

  @Test
  void oneBuildMustFailAtTheSameAddressOrJustBesideIt() {
    Failure wanted = inOpt("opt+0x5010", "opt+0x6020", "opt+0x7030", "opt+0x8040", "opt+0x9050");
    check(
        wanted,
        inOpt("opt+0x5010", "opt+0x6020", "opt+0x7030", "opt+0x8040", "opt+0x9990"),
        Shared.BUILD,
        SAME);
    check(wanted, inOpt("opt+0x501d", "opt+0x6020", "opt+0x7030"), Shared.BUILD, SAME);
    check(wanted, inOpt("opt+0x5810", "opt+0x6020", "opt+0x7030"), Shared.BUILD, CANNOT_TELL);
    check(wanted, inOpt("opt+0x5010", "opt+0x6820", "opt+0x7830"), Shared.BUILD, CANNOT_TELL);
    check(wanted, inOpt("opt+0x4010", "opt+0x6820", "opt+0x7030"), Shared.BUILD, DIFFERENT);
  }

  @Test
  void aNameInAMessageMayChangeAsTheInputShrinks() {
    Failure.Builder fatal = inOpt("opt+0x5010", "opt+0x6020").toBuilder();
    Failure wanted = fatal.message("Unable to lower the variadic call in render").build();
    check(
        wanted,
        fatal.message("Unable to lower the variadic call in f").build(),
        Shared.BUILD,
        SAME);
    check(wanted, fatal.message("Ran out of registers").build(), Shared.BUILD, DIFFERENT);
  }

  @ParameterizedTest
  @CsvSource({"a b, SAME", "c a, SAME", "b, CANNOT_TELL", "c, DIFFERENT"})
  void aSearchFollowsTheFirstSymbolOfALink(String seen, Verdict right) {
    assertThat(Comparison.of(link("a b"), link(seen), Shared.INPUT).verdict()).isEqualTo(right);
    assertThat(Comparison.of(link("a b"), link(seen), Shared.BUILD).verdict()).isEqualTo(right);
  }

  private static Failure inOpt(String... frames) {
    return crash(frames).pass("GVN").build();
  }

  private static Failure link(String symbols) {
    return first(
        Stream.of(symbols.split(" "))
            .map(symbol -> "ld.lld: error: undefined symbol: " + symbol + "\n")
            .collect(Collectors.joining()));
  }
}
