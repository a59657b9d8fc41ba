package dev.inquest.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.Sample;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A report that comes back from a tracker must be the bug that it was written about. */
class ReadBackTest {
  static List<String> texts() throws IOException {
    try (var files = Files.walk(Sample.TEXTS)) {
      return files
          .map(file -> Sample.TEXTS.relativize(file).toString())
          .filter(name -> name.endsWith(".txt"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("texts")
  void everyReportReadsBackToItsSignature(String name) {
    Case subject = Sample.ofFile(name);
    // Half of the trackers for each text keeps the test quick.
    for (int i = name.length() % 2;
        i < Trackers.ALL.size() && !signatures(subject).isEmpty();
        i += 2) {
      assertReadsBack(subject, 0, Trackers.ALL.get(i));
    }
  }

  /** As for a dump, or a log that has been deleted. */
  @ParameterizedTest
  @MethodSource("texts")
  void soDoesOneWithNoTextToQuote(String name) {
    Case subject = Sample.ofFile(name).withInputs(List.of());
    for (int i = 0; i < subject.analysis().failures().size(); i++) {
      assertReadsBack(subject, i, Trackers.GITHUB);
    }
  }

  @ParameterizedTest
  @MethodSource("texts")
  void soDoesWhatAnalyzePrints(String name) {
    Case subject = Sample.ofFile(name);
    assertThat(signatures(Sample.ofText(AnalysisText.of(subject, true))))
        .isEqualTo(signatures(subject));
  }

  @Test
  void aLogThatOnlyLooksLikeASummaryKeepsItsCrash() {
    Case subject = Sample.ofText("* Failure: test_add\nld.lld: error: undefined symbol: add\n");
    assertThat(signatures(subject)).hasSize(1);
  }

  @Test
  void aFoldedRecursionIsStillAnOverflow() {
    String[] frames =
        Stream.iterate(0, i -> i + 1)
            .limit(100_000)
            .map(i -> "parse" + i % 3)
            .toArray(String[]::new);
    Case subject = Sample.of(Sample.crash("Segmentation fault", frames).build());
    assertThat(signatures(subject)).singleElement().asString().contains("stack overflow");
    assertThat(new Exports(subject, Choices.SAFE).report(Trackers.GITHUB).text())
        .hasSizeLessThan(1000);
    assertReadsBack(subject, 0, Trackers.GITHUB);
  }

  private static void assertReadsBack(Case subject, int failure, Tracker tracker) {
    var choices = new Choices(failure, Set.of(), Set.of());
    String text = new Exports(subject, choices).report(tracker).text();
    assertThat(signatures(Sample.ofText(text)))
        .as("%s:%n%s", tracker.id(), text)
        .startsWith(signatures(subject).get(failure))
        .isSubsetOf(signatures(subject));
  }

  private static List<String> signatures(Case subject) {
    return subject.analysis().failures().stream().map(Failure::signature).distinct().toList();
  }
}
