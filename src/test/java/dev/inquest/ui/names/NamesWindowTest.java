package dev.inquest.ui.names;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.shell.PaneSpec;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class NamesWindowTest extends WindowTestBase {
  private static final String NAME = "_ZN4shop6BasketINS_4ItemELi2EE5totalEv.cold.1";

  @Test
  void laysTheSelectedNameOutAndFoldsIt() {
    paste("ld.lld: error: undefined symbol: " + NAME + "\n>>> referenced by till.o:(main)\n");
    interact(() -> shell.panes().reveal(PaneSpec.Id.NAME));
    awaitText("#name-layout", "shop::Basket<\n  shop::Item,\n  2\n>::total()");
    assertThat(lookup("#suffixes .label").queryAllAs(Label.class))
        .anyMatch(label -> label.getText().contains("hot/cold"));

    interact(() -> code("#name-layout").requestFocus());
    push(KeyCode.ENTER);
    awaitText("#name-layout", "shop::Basket<…>::total()");

    clickOn("#unfold-all");
    awaitText("#name-layout", "shop::Basket<\n  shop::Item,\n  2\n>::total()");
  }

  @Test
  void demanglesPastedText() {
    run(NamesFeature.DEMANGLE);
    interact(() -> lookup("#demangle-input").queryAs(TextArea.class).setText("in " + NAME));
    awaitText("#demangle-output", "in shop::Basket<shop::Item, 2>::total() (.cold.1)");

    interact(() -> lookup("#demangle-short").queryAs(ToggleButton.class).fire());
    awaitText("#demangle-output", "in Basket<…>::total() (.cold.1)");

    interact(() -> lookup("#demangle-copy").queryButton().fire());
    assertThat(clipboard()).isEqualTo("in Basket<…>::total() (.cold.1)");
    interact(() -> lookup("#demangle-copy").query().getScene().getWindow().hide());
  }

  private CodeView code(String id) {
    return lookup(id).queryAs(CodeView.class);
  }

  private void awaitText(String id, String text) {
    await(text, () -> lookup(id).tryQuery().isPresent() && code(id).area().getText().equals(text));
  }
}
