package dev.inquest.ui.issue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Case;
import dev.inquest.model.search.IssueVerdict;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.platform.Settings;
import dev.inquest.workbench.CaseIssue;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IssueStateTest {
  @Test
  void aMissingCompilerIsNamedOnlyOnceItHasBeenLookedFor(@TempDir Path home) throws IOException {
    Case pasted =
        Intake.temporary(new Workspace(Folders.under(home), Settings.DEFAULTS))
            .paste(
                Files.readString(Path.of("src/test/resources/issues/wrong-sum-two-files.md")),
                Progress.NONE);
    var state = new IssueState(pasted.id(), CaseIssue.of(pasted).orElseThrow(), null, null, null);
    var none = new Installed("clang", List.of(), Optional.empty());
    var one =
        new Installed(
            "clang",
            List.of(new IssueVerdict.Version("19.1.7", IssueVerdict.Result.PENDING, "", 0)),
            Optional.empty());

    assertThat(state.status(none)).isEqualTo("No clang was found on this machine.");
    assertThat(state.status(Installed.UNKNOWN)).isEqualTo("Nothing has been run yet.");
    assertThat(state.status(one)).isEqualTo("Nothing has been run yet.");
    assertThat(state.versions(one)).isEqualTo(one.versions());
  }
}
