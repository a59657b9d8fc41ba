package dev.inquest.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.cases.Sample;
import dev.inquest.dump.DumpFixtures;
import dev.inquest.model.Case;
import dev.inquest.model.Invocation;
import dev.inquest.model.Location;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.InputSize;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.model.search.Miscompiled;
import dev.inquest.model.search.Pass;
import dev.inquest.model.search.PassAtFault;
import dev.inquest.model.search.Reduced;
import dev.inquest.model.search.Remark;
import dev.inquest.model.search.UndefinedBehaviour;
import dev.inquest.report.search.Summary;
import dev.inquest.report.tracker.Ask;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the maintainer who receives a report or a comment reads of the searches. */
class AnswersTest {
  private static final Invocation COMMAND = Invocation.of(List.of("clang", "a.c"));

  @Test
  void everyTrackerTakesADump(@TempDir Path home) {
    Case dump = DumpFixtures.open(home, DumpFixtures.SHOP.resolve("shop.dmp"));
    for (Tracker tracker : Trackers.ALL) {
      assertThat(new Exports(dump, Choices.SAFE).report(tracker).text()).contains("build id");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aReportNamesNoOptionOfInquest(Remark.Kind kind) {
    var result = result(Space.TOOLCHAINS, Outcome.NOT_REPRODUCED, Remark.of(kind, "a", "b", "c"));
    assertThat(Summary.of(result)).isNotEmpty().doesNotContain("{");
    assertThat(report("llvm", result).text()).doesNotContain("--");
  }

  @Test
  void aSearchThatFoundNoPassGivesNoCause() {
    Report report =
        report(
            "llvm",
            result(Space.PASSES, Outcome.AMBIGUOUS, Remark.of(Remark.Kind.PASS_AMONG, 3, 9)));
    assertThat(report.text()).contains("one of numbers 3 to 9").doesNotContain("Cause");
    assertThat(report.checklist()).containsEntry(Ask.GUILTY_PASS, false);
  }

  @Test
  void undefinedBehaviourIsAnnouncedOnceAndQuotedAsCode() {
    var found =
        new UndefinedBehaviour(
            COMMAND, "overflow: 1 + 2", null, new Location("a.c", 5, null), "a + b > a;");
    var result = issue(IssueVerdict.Status.UNDEFINED_BEHAVIOUR, found);
    assertThat(Summary.of(result)).containsOnlyOnce("undefined behaviour");
    assertThat(report("comment", result).text())
        .contains("`overflow: 1 + 2`", "`a.c:5`: `a + b > a;`");
  }

  @Test
  void undefinedBehaviourThatNoSanitizerShowsIsOnlyProbable() {
    var found = new UndefinedBehaviour(COMMAND, null, "-fno-strict-aliasing", null, null);
    assertThat(report("comment", issue(IssueVerdict.Status.UNDEFINED_BEHAVIOUR, found)).text())
        .startsWith("The program probably has undefined behaviour.")
        .contains("It runs correctly with");
  }

  @Test
  void aPassIsNamedWithItsDemangledFunctionOnce() {
    var pass = new Pass(7, "GVNPass", "function (_Z5drainv)");
    var passes =
        result(
            Space.PASSES,
            Outcome.FOUND,
            PassAtFault.wrongCode(PassAtFault.Stage.OPTIMISER, pass, null),
            new Miscompiled("a.c", "_Z5drainv"));
    assertThat(Summary.of(passes))
        .isEqualTo(
            "Miscompiled in the optimiser, at GVNPass on function drain() (pass 7). The miscompiled"
                + " file is a.c.");
    assertThat(report("comment", issue(IssueVerdict.Status.REPRODUCES), passes).text())
        .contains("GVNPass on function `drain()`");
  }

  @Test
  void aCommentFoldsInTheReducedIrWithTheVersionThatItFailsOn(@TempDir Path run)
      throws IOException {
    String ir = Files.writeString(run.resolve("reduced.ll"), "define void @f() {}\n").toString();
    var size = new InputSize(0, 20, 1);
    var reduced =
        new Reduced(
            size, size, Reduced.Ending.FINISHED, "opt 17.0.6", Reduced.Validity.UNCHECKED, null, 1);
    var command = Invocation.of(List.of("/opt/llvm/bin/opt", "reduced.ll"));
    var input =
        new SearchResult(
            "run",
            Space.INPUT,
            Outcome.FOUND,
            List.of(reduced),
            null,
            List.of(),
            List.of(),
            ir,
            List.of(),
            List.of(),
            command,
            List.of());
    assertThat(report("comment", issue(IssueVerdict.Status.REPRODUCES), input).text())
        .containsSubsequence(
            "Reduced IR", "define void @f()", "\nopt reduced.ll", "It fails on opt 17.0.6.");
  }

  @Test
  void aVerifiersStackHasNamesThoughNoFrameIsBlamed() {
    Case subject =
        Sample.of(
            Sample.crash(
                    "Broken function found",
                    "(anonymous namespace)::VerifierLegacyPass::runOnFunction(llvm::Function&)",
                    "llvm::FPPassManager::runOnFunction(llvm::Function&)")
                .build());
    assertThat(subject.analysis().failures().getFirst().blamedFrame()).isNull();
    assertThat(new Exports(subject, Choices.SAFE).report(Trackers.GITHUB).checklist())
        .containsEntry(Ask.SYMBOLS, true);
  }

  private static Report report(String tracker, SearchResult... results) {
    Case subject = Sample.of(Sample.crash("Bad").build()).withResults(List.of(results));
    return new Exports(subject, Choices.SAFE).report(Trackers.named(tracker).orElseThrow());
  }

  private static SearchResult issue(IssueVerdict.Status status, Conclusion... more) {
    var verdict =
        new IssueVerdict(
            status,
            Complaint.WRONG_CODE,
            "clang",
            List.of(),
            List.of(),
            List.of(COMMAND),
            List.of(),
            null,
            List.of());
    return result(
        Space.TOOLCHAINS,
        Outcome.FOUND,
        Stream.concat(Stream.of(verdict), Stream.of(more)).toArray(Conclusion[]::new));
  }

  private static SearchResult result(Space space, Outcome outcome, Conclusion... conclusions) {
    return new SearchResult(
        "run",
        space,
        outcome,
        List.of(conclusions),
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        List.of());
  }
}
