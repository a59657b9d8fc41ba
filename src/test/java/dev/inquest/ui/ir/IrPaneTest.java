package dev.inquest.ui.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.ir.IrModuleTest;
import dev.inquest.model.Case;
import dev.inquest.model.Location;
import dev.inquest.triage.Failures;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.shell.NameStyle;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class IrPaneTest extends WindowTestBase {
  private CodeArea area() {
    return lookup("#ir").queryAs(CodeView.class).area();
  }

  private String currentLine() {
    return ask(() -> area().getText(area().getCurrentParagraph()));
  }

  private void press(String id) {
    interact(() -> lookup(id).queryAs(ButtonBase.class).fire());
    settle();
  }

  private void choose(String text) {
    interact(
        () -> {
          area().requestFocus();
          area().moveTo(area().getText().indexOf(text) + 1);
        });
    key(KeyCode.ENTER);
  }

  private void key(KeyCode key) {
    push(key);
    settle();
  }

  @Test
  void showsTheVerifiersInstructionWithNamesAsTheSwitchSays() {
    paste(Failures.text("tools/clang18-cold-split-verifier"));
    assertThat(currentLine()).contains("@DiskManifestActions::readFile(…)").doesNotContain("!dbg");
    assertThat(lookup("#ir-detail").queryAs(Label.class).getText()).contains("verifier rejects");
    interact(() -> shell.session().setNames(NameStyle.MANGLED));
    settle();
    assertThat(currentLine()).contains("@\"?readFile@");

    Case first = Objects.requireNonNull(view().current());
    paste(Failures.text("tools/gdb-bt"));
    interact(() -> shell.session().show(first));
    settle();
    assertThat(currentLine()).as("after a visit to another case").contains("readFile");
  }

  @Test
  void leadsFromAValueToItsDefinitionItsBlockAndItsSource() throws IOException {
    String padding = "declare void @pad()\n".repeat(IrPage.ROWS * 2);
    String text = IrModuleTest.TEXT.replace("define void", padding + "define void");
    open(Files.writeString(home.resolve("a.ll"), "source_filename = \"a\"\n" + text));
    choose("%2, %n");
    assertThat(lookup("#ir-detail").queryAs(Label.class).getText())
        .isEqualTo("%2: defined on line 9, used on 1 line");
    key(KeyCode.F12);
    assertThat(currentLine()).contains("%2 = load");

    press("#ir-show-graph");
    assertThat(lookup(".block").queryAll()).hasSize(3);
    interact(() -> lookup(".block").nth(2).query().getOnMouseClicked().handle(null));
    assertThat(currentLine()).isEqualTo("done:");

    choose("@count\n");
    key(KeyCode.F4);
    assertThat(currentLine()).as("a use on another page").contains("store i32");
    key(KeyCode.F4);
    key(KeyCode.F4);
    press("#ir-source");
    assertThat(view().selection().location()).isEqualTo(new Location("/src/shop.c", 20, 2));
  }

  @Test
  void findsTextOnAnyPageAsItIsShown() throws IOException {
    String padding = "declare void @pad()\n".repeat(IrPage.ROWS * 2);
    open(
        Files.writeString(
            home.resolve("a.ll"),
            "source_filename = \"a\"\n"
                + padding
                + "declare void @_ZN4shop5totalEv()\n"
                + IrModuleTest.TEXT));
    interact(() -> lookup("#search").queryAs(TextField.class).setText("SHOP::total"));
    settle();
    assertThat(currentLine()).startsWith("declare void @shop::total");
  }

  @Test
  void showsWhatChangedBetweenTwoFiles() throws IOException {
    String before = "source_filename = \"a\"\n" + IrModuleTest.TEXT;
    open(
        Files.writeString(home.resolve("a.ll"), before),
        Files.writeString(home.resolve("b.ll"), before.replace("sub i32", "add i32")));
    assertThat(lookup("#frames").tryQuery()).as("IR alone has the whole window").isEmpty();
    interact(() -> lookup("#ir-sources").queryAs(ComboBox.class).getSelectionModel().selectLast());
    settle();
    assertThat(currentLine()).contains("sub i32");
    assertThat(ask(() -> area().getText())).contains("add i32").doesNotContain("other one");
  }
}
