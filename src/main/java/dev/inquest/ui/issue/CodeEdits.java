package dev.inquest.ui.issue;

import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.workbench.IssueDrafts;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** What the user has put in each case's editor since its last verdict. For the UI thread. */
final class CodeEdits {
  private final IssueDrafts drafts;
  private final Map<String, EditedCode> byCase = new HashMap<>();
  private final PauseTransition typing = new PauseTransition(Duration.millis(300));

  CodeEdits(Shell shell) {
    drafts = new IssueDrafts(shell.workspace().folders());
    Tasks.Latest saving = shell.tasks().latest();
    typing.setOnFinished(_ -> saving.perform(drafts::flush));
    shell.onClose(drafts::flush);
  }

  @Nullable EditedCode of(String caseId) {
    return byCase.get(caseId);
  }

  /** Null when the editor is to show the verdict's code again. */
  void set(String caseId, @Nullable EditedCode code) {
    byCase.compute(caseId, (_, _) -> code);
    drafts.note(caseId, code == null || !code.isEdited() ? null : code.draft());
    typing.playFromStart();
  }

  /** The edits that were there when Inquest last closed. It reads a file, on any thread. */
  Optional<EditedCode> saved(String caseId) {
    return drafts.load(caseId).map(EditedCode::of);
  }

  void restore(String caseId, EditedCode saved) {
    byCase.putIfAbsent(caseId, saved);
  }
}
