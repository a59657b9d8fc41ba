package dev.inquest.report.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.Sample;
import dev.inquest.model.Case;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.CommitConclusion.Searched;
import dev.inquest.report.Choices;
import dev.inquest.report.Choices.Extra;
import dev.inquest.report.ReportSection;
import dev.inquest.workbench.Exports;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OmissionTest {
  private static final String CLANG =
      """
      $ clang -DDHUSH=1 -fhush-hush -c a.c
      clang: a.cpp:10: void f(): Assertion `ok' failed.
      Stack dump:
      0.\tProgram arguments: clang -DDHUSH=1 -fhush-hush -c a.c
      1.\ta.c:3:7: Generating code for declaration 'merge'
       #0 0x0000000000401000 llvm::innermost() /src/a.cpp:1:0
       #1 0x0000000000403000 llvm::outermost() /src/b.cpp:2:0
      clang: error: clang frontend command failed with exit code 134 (use -v to see invocation)
      clang version 17.3.9
      Target: mips-acme-linux-gnu
      $ make other
      ld.lld: error: undefined symbol: unrelated_symbol
      """;

  @ParameterizedTest
  @CsvSource({
    "COMMAND, hush",
    "INPUT, my_algorithm",
    "ENVIRONMENT, 17.3.9",
    "ENVIRONMENT, mips-acme",
    "OUTPUT, Generating code",
    "STACK, innermost",
    "STACK, outermost",
    "OTHER_FAILURES, unrelated_symbol",
    "NOTES, my thoughts"
  })
  void whatIsSwitchedOffIsInNoExport(ReportSection section, String word) {
    assertOmits(Sample.ofText(CLANG).withNotes("my thoughts"), section, word);
  }

  @ParameterizedTest
  @CsvSource({
    "tools/rustc-ice-short.txt, COMMAND, +nightly",
    "tools/rustc-ice-short.txt, COMMAND, compiler flags",
    "tools/rustc-ice-short.txt, INPUT, let sum",
    "tools/clang15-cold-split-no-symbols.txt, FINDINGS, function-made-by-pass",
    "tools/gdb-bt.txt, STACK, applyDiscount",
    "tools/gdb-all-threads.txt, OTHER_STACKS, waitForOrders",
    "tools/tsan-data-race.txt, OTHER_STACKS, pthread_create"
  })
  void norInRealToolsOutput(String name, ReportSection section, String word) {
    assertOmits(Sample.ofFile(name), section, word);
  }

  private static void assertOmits(Case log, ReportSection section, String word) {
    var source = new Input("a.c", Input.Kind.SOURCE, null, "int my_algorithm;", 17, "");
    Case subject = log.withInputs(List.of(log.inputs().getFirst(), source));
    assertThat(Exported.inEveryForm(subject, new Choices(0, Set.of(), Set.of())))
        .containsIgnoringCase(word);
    assertThat(new Exports(subject, Choices.SAFE).sections()).contains(section);
    var without = new Choices(0, Set.of(section), Set.of());
    assertThat(Exported.inEveryForm(subject, without)).doesNotContainIgnoringCase(word);
    assertThat(Exported.as("case", subject, without.with(Extra.WHOLE_TEXT, true)))
        .doesNotContainIgnoringCase(word);
  }

  @Test
  void aBisectionsCommandsAreCommandsToo() {
    var how =
        new Searched("0123abc", "4567def", "make hush", List.of("./t", "--password", "sesame"));
    var search =
        new SearchResult(
            "run",
            SearchResult.Space.COMMITS,
            SearchResult.Outcome.AMBIGUOUS,
            List.of(how),
            null,
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(),
            null,
            List.of());
    Case subject = Sample.ofFile("tools/gdb-bt.txt").withResults(List.of(search));
    assertThat(Exported.inEveryForm(subject, Choices.SAFE))
        .contains("--password")
        .doesNotContain("sesame");
    assertOmits(subject, ReportSection.COMMAND, "make hush");
  }

  @Test
  void theMessageOutlastsEverySwitchAndTheFooterNamesThem() {
    var choices = new Choices(1, EnumSet.complementOf(EnumSet.of(ReportSection.ANSWER)), Set.of());
    assertThat(Exported.as("github", Sample.ofText(CLANG), choices))
        .contains("unrelated_symbol", "Left out by choice: command, reproducer,")
        .doesNotContain("Assertion");
  }
}
