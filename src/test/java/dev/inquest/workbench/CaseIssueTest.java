package dev.inquest.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Complaint;
import dev.inquest.model.search.Conclusion;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseIssueTest {
  private static final Path RESOURCES = Path.of("src/test/resources");

  @TempDir Path home;

  private Workspace workspace() {
    return new Workspace(Folders.under(home), Settings.DEFAULTS);
  }

  private static boolean leads(Case subject) {
    return CaseIssue.of(subject).filter(CaseIssue::leads).isPresent();
  }

  private List<String> named(String folder, boolean leading) {
    var intake = new Intake(workspace());
    return IssueBatch.files(List.of(RESOURCES.resolve(folder))).stream()
        .filter(file -> !file.toString().endsWith(".json"))
        .filter(file -> leads(intake.open(List.of(file), Progress.NONE)) == leading)
        .map(file -> file.getFileName().toString())
        .toList();
  }

  @Test
  void everyIssueWithCodeOpensOnIt() {
    assertThat(named("issues", false)).containsExactly("trace-only-private-code.md");
    assertThat(
            Stream.of(Sample.values())
                .filter(sample -> leads(sample.open(workspace(), Progress.NONE))))
        .containsExactly(Sample.ISSUE);
  }

  @Test
  void aToolsOutputOpensOnItsFailure() {
    assertThat(named("cases/tools", true)).isEmpty();
  }

  @Test
  void onlyAFolderOfIssuesGivesATable() {
    assertThat(IssueBatch.holdsIssues(List.of(RESOURCES.resolve("issues")))).isTrue();
    assertThat(IssueBatch.holdsIssues(List.of(RESOURCES.resolve("cases/tools")))).isFalse();
  }

  @Test
  void aPassFoundForOtherCodeIsSetAsideUntilThatCodeIsTriedAgain() {
    SearchResult pass = result(SearchResult.Space.PASSES, new Conclusion.Verbatim("SROA"));
    var results = new ArrayList<>(List.of(verdict("int a;"), pass, verdict("int b;")));
    assertThat(IssueVerdict.standing(results)).containsExactly(results.getLast());

    results.add(verdict("int a;"));
    assertThat(IssueVerdict.standing(results)).contains(pass).doesNotContain(verdict("int b;"));
  }

  private static SearchResult verdict(String code) {
    return result(
        SearchResult.Space.TOOLCHAINS,
        new IssueVerdict(
            IssueVerdict.Status.REPRODUCES,
            Complaint.CRASH,
            "clang",
            List.of(),
            List.of(new IssueVerdict.Code("a.c", code)),
            List.of(),
            List.of(),
            null,
            List.of()));
  }

  private static SearchResult result(SearchResult.Space space, Conclusion conclusion) {
    return new SearchResult(
        "run",
        space,
        SearchResult.Outcome.FOUND,
        List.of(conclusion),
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
