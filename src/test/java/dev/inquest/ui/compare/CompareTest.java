package dev.inquest.ui.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.triage.Failures;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.PaneSpec;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;

class CompareTest extends WindowTestBase {
  private String options() {
    return ask(() -> lookup("#command").queryAs(CodeView.class).area().getText());
  }

  @Test
  void groupsACommandAndComparesItWithAnother() {
    paste("$ clang -g a.c -O2 -c\n\n$ clang -O1 -g -c a.c\n");
    interact(() -> shell.panes().reveal(PaneSpec.Id.COMMAND));
    settle();
    assertThat(options().lines()).containsExactly("clang", "-c", "-O2", "-g", "a.c");
    interact(
        () -> lookup("#command-second").queryAs(ComboBox.class).getSelectionModel().selectLast());
    settle();
    assertThat(options().lines()).containsExactly("-O2", "-O1");
  }

  @Test
  void comparesTheOpenFailureWithAPastedOne() {
    paste(Failures.text("tools/clang13-cold-split-segv"));
    run(Action.COMPARE);
    interact(
        () -> {
          Copying.put(Failures.text("tools/clang15-cold-split-no-symbols"));
          lookup("#compare-paste").queryAs(Button.class).fire();
        });
    settle();
    assertThat(lookup("#compare-verdict .chip").queryAs(Label.class).getText())
        .isEqualTo("Same bug");
    assertThat(lookup("#compare-table").queryAs(TableView.class).getItems().toString())
        .contains("clang 13.0.1", "DataLayout::getAlignment");
  }
}
