package dev.inquest.ui.cases;

import atlantafx.base.theme.Tweaks;
import dev.inquest.cases.CaseMerge;
import dev.inquest.model.Case;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The user's notes on the case. They are saved at each pause in typing. */
final class NotesPane implements Pane {
  private final Shell shell;
  private final TextArea text = new TextArea();
  private final PauseTransition pause = new PauseTransition(Duration.millis(300));
  private @Nullable String caseId;
  private String handedOver = "";

  NotesPane(Shell shell, SavedCases cases) {
    this.shell = shell;
    text.setId("notes");
    text.setAccessibleText("Notes");
    text.setPromptText(
        "What you have tried and learned. Notes are saved as you type, and a report holds them only"
            + " if you ask.");
    text.setWrapText(true);
    text.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    text.textProperty().addListener((_, _, _) -> pause.playFromStart());
    text.focusedProperty().addListener((_, _, _) -> handOver());
    pause.setOnFinished(_ -> handOver());
    cases.beforeClosing(this::handOver);
  }

  @Override
  public Node node() {
    return text;
  }

  @Override
  public void show(View before, View now) {
    Case current = now.current();
    if (current == null || (current.id().equals(caseId) && current.notes().equals(handedOver))) {
      return;
    }
    boolean sameCase = current.id().equals(caseId);
    if (sameCase && !text.getText().equals(handedOver)) {
      return; // What is being typed is merged with the other copy's notes when it is handed over.
    }
    handOver();
    int caret = sameCase ? text.getCaretPosition() : 0;
    caseId = current.id();
    text.setText(current.notes());
    handedOver = text.getText();
    text.positionCaret(caret);
  }

  private void handOver() {
    String base = handedOver;
    String typed = text.getText();
    if (caseId != null && !typed.equals(base)) {
      handedOver = typed;
      shell
          .session()
          .update(caseId, now -> now.withNotes(CaseMerge.notes(base, typed, now.notes())));
    }
  }
}
