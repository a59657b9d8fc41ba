package dev.inquest.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.cases.Sample;
import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Artifact;
import dev.inquest.model.SearchResult.Artifact.Role;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.UserError;
import dev.inquest.report.tracker.Ask;
import dev.inquest.report.tracker.Site;
import dev.inquest.report.tracker.Tracker;
import dev.inquest.report.tracker.Trackers;
import dev.inquest.workbench.Exports;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void leadsWithTheAnswer() {
    assertThat(report("llvm", Investigated.saying("x")).text())
        .startsWith(
            """
                [clang] Crash in pass x: x

            - **Failure:** `x`
            - **Raised at:** `x:1`
            - **Blamed frame:** `x` at `x:1`
            - **Running:** `x`
            - **Compiling:** `x`
            - **Seen with:** clang x at `x` for `x`
            - **Cause:** x
            - **Culprit commit:** %s `x`, from pull request 12
            - **Versions:** x
            - **Needs:** `x`

            ### To reproduce
            """
                .formatted(Investigated.HASH));
  }

  @Test
  void aTitleNamesTheFunctionWhenTheMessageSaysNothing() {
    String gcc =
        """
        a.c:1:1: internal compiler error: %s
        0x1929892 internal_error(char const*, ...)
        \t???:0
        0x1a3e403 tsubst(tree_node*)
        \t???:0
        """;
    assertThat(report("gcc", Sample.ofText(gcc.formatted("Segmentation fault"))).title())
        .isEqualTo("ICE: Segmentation fault in tsubst(…)");
    Case placed = Sample.ofText(gcc.formatted("in tsubst, at cp/pt.cc:7"));
    assertThat(report("gcc", placed).title()).isEqualTo("ICE in tsubst, at cp/pt.cc:7");
    assertThat(placed.analysis().failures().getFirst().signature()).isEqualTo("in tsubst");
  }

  @Test
  void followsRustsTemplate() {
    Report report = report("rust", Sample.ofFile("tools/rustc-ice-short.txt"));
    assertThat(report.title()).startsWith("ICE: ");
    assertThat(report.body())
        .containsSubsequence(
            "### Code",
            "### Meta",
            "rustc 1.97.0-nightly at e50aa6fba",
            "### Error output",
            "<details><summary><strong>Backtrace</strong></summary>\n<p>\n\n```");
  }

  @Test
  void quotesRustcsVersionOnlyAsThatRustcPrintedIt() throws IOException {
    String crash = Files.readString(Sample.TEXTS.resolve("tools/rustc-ice-short.txt"));
    String version =
        """
        rustc 1.97.0-nightly (e50aa6fba 2026-05-19)
        binary: rustc
        commit-hash: e50aa6fba4e63ab34c72bf9acfd2c307c1155d1a
        commit-date: 2026-05-19
        host: x86_64-unknown-linux-gnu
        release: 1.97.0-nightly
        LLVM version: 22.1.4
        """;
    assertThat(report("rust", Sample.ofText(version + "\n" + crash)).body())
        .contains("`rustc --version --verbose`:\n\n```\n" + version + "```");
    String otherNightly = version.replace("e50aa6fba", "0123abcde");
    assertThat(report("rust", Sample.ofText(otherNightly + "\n" + crash)).body())
        .doesNotContain("--verbose", "commit-hash");
  }

  @Test
  void aShortSourceComesBeforeItsIrAndEveryFileOfTheCommandIsShown(@TempDir Path run)
      throws IOException {
    var inputs =
        List.of(
            artifact(run, Role.INPUT, "a.c", "#include \"sub/a.h\"\nint a;\n"),
            artifact(run, Role.INPUT, "b.c", "int b;\n"),
            artifact(run, Role.INPUT, "sub/a.h", "int h;\n"));
    var flags = result(Space.FLAGS, "clang -O2 a.c b.c", inputs);
    for (int lines : List.of(30, 3000)) {
      var ir = artifact(run, Role.IR_BEFORE, "before.ll", "; some IR\n".repeat(lines));
      var passes = result(Space.PASSES, "opt -passes=gvn before.ll", List.of(ir));
      String text =
          report("llvm", Sample.of(Sample.crash("Bad").build()).withResults(List.of(flags, passes)))
              .text();
      assertThat(text).containsSubsequence("int a;", "int b;", "`sub/a.h`", "$ clang -O2 a.c b.c");
      if (lines == 30) {
        assertThat(text).containsSubsequence("$ clang", "As IR", "; some IR", "$ opt -passes=gvn");
      } else {
        assertThat(text).doesNotContain("some IR", "too long");
      }
    }
  }

  private static Artifact artifact(Path run, Role role, String name, String text)
      throws IOException {
    return new Artifact(
        role, name, Files.writeString(run.resolve(name.replace('/', '-')), text).toString());
  }

  private static SearchResult result(Space space, String command, List<Artifact> artifacts) {
    return new SearchResult(
        "run",
        space,
        SearchResult.Outcome.FOUND,
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        Invocation.of(List.of(command.split(" "))),
        artifacts);
  }

  @Test
  void wrongCodeGoesToItsCompilersTrackerWhichAsksForNoStack() {
    var exports =
        new Exports(
            Sample.of(Sample.crash("Prints 1").kind(Failure.Kind.WRONG_CODE).build()),
            Choices.SAFE);
    assertThat(exports.suitedTracker().id()).isEqualTo("llvm");
    assertThat(exports.report(exports.suitedTracker()).checklist())
        .containsKey(Ask.REDUCED)
        .doesNotContainKey(Ask.SYMBOLS);
  }

  @Test
  void aTitleIsPlainText() {
    String message = "bad `[u8; Const { def: DefId(0:7 ~ a[1f2e]::N) }]` for <T as @Tr>,";
    String title = "ICE: bad `[u8; Const { def: DefId(a::N) }]` for <T as @Tr>";
    Report report = report("rust", Sample.of(Sample.crash(message).build()));
    assertThat(report.title()).isEqualTo(title);
    assertThat(report.text()).startsWith("    " + title + "\n\n");
  }

  @Test
  void givesSwiftsFieldsOneByOne() {
    Report report = report("swift", Sample.ofFile("reports/swift-frontend-sil-pass.txt"));
    assertThat(report.fields().keySet())
        .containsExactly(
            "Description",
            "Reproduction",
            "Stack dump",
            "Expected behavior",
            "Environment",
            "Additional information");
    assertThat(report.fields().get("Stack dump"))
        .contains("Stack dump:", "=> #6")
        .doesNotContain("```");
    assertThat(site("swift", "").newIssue(report.title(), report.body()).filled()).isFalse();
  }

  @Test
  void saysWhatIsStillMissing() {
    assertThat(report("llvm", Sample.ofFile("tools/clang15-cold-split-no-symbols.txt")).checklist())
        .containsEntry(Ask.VERSION, true)
        .containsEntry(Ask.COMMAND, true)
        .containsEntry(Ask.REDUCED, false);
    assertThat(report("llvm", Sample.ofFile("tools/ld-lld-undefined.txt")).checklist())
        .doesNotContainKeys(Ask.SYMBOLS, Ask.GUILTY_PASS);
  }

  @Test
  void notesStayUntilAskedFor() {
    Case subject = Sample.ofFile("tools/gdb-bt.txt").withNotes("my own thoughts");
    assertThat(report("github", subject).text()).doesNotContain("my own thoughts");
    var choices = new Choices(0, Set.of(ReportSection.STACK), Set.of());
    assertThat(new Exports(subject, choices).report(Trackers.GITHUB).text())
        .contains("my own thoughts")
        .doesNotContain("#0 ");
  }

  @Test
  void cutsTheLeastUsefulFirstAndSaysSo() {
    List<CallStack> stacks = IntStream.range(0, 10).mapToObj(thread -> stack(thread, 200)).toList();
    Report report = report("github", Sample.of(Sample.crash("Bad").stacks(stacks).build()));
    assertThat(report.cut()).isEqualTo("Cut to fit the limit: other stacks shortened.");
    assertThat(report.text()).contains(report.cut(), "#199  thread0::", "lines cut ...]");
  }

  @Test
  void fitsEveryTrackerWhateverTheCaseHolds() {
    for (String text : List.of("\\@#&".repeat(3000), "字`|\n".repeat(1000), "😀 ".repeat(3000))) {
      var exports =
          new Exports(
              Investigated.saying(text),
              new Choices(0, Set.of(), Set.of(Choices.Extra.UNREDACTED)));
      for (Tracker tracker : Trackers.ALL) {
        Report report = exports.report(tracker);
        assertThat(report.text().getBytes(StandardCharsets.UTF_8).length)
            .isLessThanOrEqualTo(tracker.limit());
        assertThat(report.title()).hasSizeLessThan(255).doesNotContain("\n");
        assertThat(report.text()).contains("Failure", Investigated.HASH);
      }
    }
  }

  @Test
  void fillsThePageInOnlyWhenTheAddressIsShortEnough() {
    Site.NewIssue small = site("rust", "").newIssue("a & b", "c#d");
    assertThat(small.page())
        .hasToString(
            "https://github.com/rust-lang/rust/issues/new?template=ice.md&title=a+%26+b&body=c%23d");
    Site.NewIssue large = site("gcc", "").newIssue("t", "字".repeat(1000));
    assertThat(large.filled()).isFalse();
    assertThat(large.page())
        .hasToString("https://gcc.gnu.org/bugzilla/enter_bug.cgi?product=gcc&short_desc=t");
    assertThatThrownBy(() -> site("github", "file:///etc")).isInstanceOf(UserError.class);
  }

  @Test
  void searchesForBareRedactedWords() {
    String message = "cannot load plugin for zelda in /home/zelda/x: API_KEY=hunter label:\"y\"";
    Report report = report("llvm", Sample.of(Sample.crash(message).build()));
    String query = site("llvm", "").search(report.searchWords()).getRawQuery();
    assertThat(URLDecoder.decode(query, StandardCharsets.UTF_8))
        .startsWith("q=is:issue cannot load plugin")
        .doesNotContain("zelda", "hunter", "label:");
  }

  private static CallStack stack(int thread, int depth) {
    return CallStack.of(
        "Thread " + thread,
        IntStream.range(0, depth)
            .mapToObj(
                i ->
                    Frame.builder().function("thread" + thread + "::" + "f".repeat(60) + i).build())
            .toList());
  }

  private static Site site(String tracker, String project) {
    return Objects.requireNonNull(Trackers.named(tracker).orElseThrow().site(project));
  }

  private static Report report(String tracker, Case subject) {
    return new Exports(subject, Choices.SAFE).report(Trackers.named(tracker).orElseThrow());
  }
}
