package dev.inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.model.Finding;
import dev.inquest.model.Frame;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Conclusion;
import dev.inquest.triage.SideBySide;
import dev.inquest.workbench.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class StaleThingsTest extends WindowTestBase {
  private static final String BARE =
      """
      ==1==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000000
          #0 0x55d0c0de11f9  (/gone/shop+0x11f9)
          #1 0x55d0c0de1250  (/gone/shop+0x1250)
      ==1==ABORTING
      """;

  private String text(Sample sample) throws IOException {
    return Files.readString(sample.unpack(shell.workspace()).getFirst());
  }

  private List<String> findings() {
    return view().findings().stream().map(Finding::id).toList();
  }

  @Test
  void aFindingStandsOnlyUnderItsOwnFailure() throws IOException {
    paste(BARE + "\nAnd on another machine:\n\n" + text(Sample.ASAN));
    interact(() -> shell.session().selectFailure(0));
    assertThat(findings()).contains("unsymbolicated");
    interact(() -> shell.session().selectFailure(1));
    assertThat(findings()).doesNotContain("unsymbolicated");
  }

  @Test
  void aNameIsNotPairedWithABareAddress() throws IOException {
    paste(BARE + "\nAnd on another machine:\n\n" + text(Sample.ASAN));
    List<Failure> failures = view().analysis().failures();
    assertThat(SideBySide.stacks(failures.get(0), failures.get(1), Frame::label))
        .isNotEmpty()
        .allMatch(row -> row.left().isEmpty() || row.right().isEmpty());
  }

  @Test
  void aSearchIsNotOfferedOnceItHasItsAnswer() throws IOException {
    paste(text(Sample.CLANG));
    await("it is offered", () -> lookup("Find the Pass…").tryQuery().isPresent());
    var found =
        new SearchResult(
            "run",
            SearchResult.Space.PASSES,
            SearchResult.Outcome.FOUND,
            List.of(new Conclusion.Verbatim("SROA.")),
            "SROA",
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(),
            null,
            List.of());
    interact(
        () ->
            shell.session().update(shell.session().view().caseId(), now -> now.withResult(found)));
    await("it is gone", () -> lookup("Find the Pass…").tryQuery().isEmpty());
  }

  @Test
  void aNoticeAndAFilterDoNotOutliveTheirCase() throws IOException {
    paste(text(Sample.ASAN));
    paste(text(Sample.ASAN));
    assertThat(ask(() -> shell.notice().get().text())).startsWith("Seen before");
    await("both are counted", () -> lookup("×2").tryQuery().isPresent());
    interact(() -> lookup("#case-search").queryTextInputControl().setText("bytesSent"));

    paste(text(Sample.LINK));
    assertThat(ask(() -> shell.notice().get().text())).isEmpty();
    await("the new case is listed", () -> lookup("#cases").queryListView().getItems().size() == 3);
    assertThat(view().findings())
        .anyMatch(finding -> finding.nextStep().matches(".* -D[A-CE-Z]\\w+=\\w+.*"));
  }
}
