package dev.inquest.ui.investigate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.bisect.ProbeRow;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.shell.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InvestigationWindowTest extends WindowTestBase {
  @TempDir Path folder;

  @Test
  void showsTheCommandBeforeItRunsAndThenTheAnswers() throws IOException {
    RealTools.need("llc-19");
    Path input =
        Files.writeString(
            folder.resolve("half.ll"),
            """
            define i64 @f(half %x) {
              %r = call i64 @llvm.lround.i64.f16(half %x)
              ret i64 %r
            }
            declare i64 @llvm.lround.i64.f16(half)
            """);
    paste("$ /opt/llvm-19/bin/llc -O2 -load=plugin.so /home/someone/half.ll -o /etc/half.s\n");
    run(Action.REPRODUCE);
    await(
        "the input is asked for",
        () ->
            lookup("#problem")
                .queryAs(Label.class)
                .getText()
                .contains("half.ll is not on this machine"));
    Button go = lookup("#run-command").queryButton();
    assertThat(ask(go::isDisabled)).isTrue();

    interact(() -> lookup("#input").queryAs(TextField.class).setText(input.toString()));
    await("the command can run", () -> !go.isDisabled());
    assertThat(ask(() -> lookup("#arguments").queryAs(TextArea.class).getText()))
        .endsWith(" -O2 -o half.s half.ll");
    CheckBox plugin =
        lookup("#changes .check-box")
            .<CheckBox>match(box -> box.getText().contains("-load=plugin.so"))
            .query();
    assertThat(plugin.isSelected()).isFalse();
    assertThat(home.resolve("runs")).doesNotExist();

    interact(() -> lookup("#jobs").queryAs(TextField.class).setText("none"));
    await(
        "the limit is refused",
        () ->
            lookup("#problem")
                .queryAs(Label.class)
                .getText()
                .contains("“Jobs” takes a whole number"));
    assertThat(ask(go::isDisabled)).isTrue();
    interact(() -> lookup("#jobs").queryAs(TextField.class).setText("1"));
    await("the command can run again", () -> !go.isDisabled());

    interact(() -> lookup("#command").query().requestFocus());
    push(KeyCode.TAB);
    assertThat(ask(() -> go.getScene().getFocusOwner().getId())).isEqualTo("toolchain");
    interact(() -> lookup("#arguments").query().requestFocus());
    push(KeyCode.ENTER);
    await("it is reproduced", () -> status().equals("Reproduced."));
    assertThat(Objects.requireNonNull(view().failure()).message()).contains("Cannot select");

    interact(() -> lookup("#go-on").queryButton().fire());
    await("the searches end", () -> status().equals("Finished."));
    settle();
    var results = Objects.requireNonNull(view().current()).results();
    assertThat(results)
        .extracting(SearchResult::space)
        .endsWith(Space.TOOLCHAINS, Space.FLAGS, Space.PASSES, Space.INPUT);
    assertThat(results).extracting(SearchResult::outcome).containsOnly(Outcome.FOUND);
    assertThat(ask(() -> lookup("#sizes").query().isVisible())).isTrue();
    assertThat(lookup("#answer-passes").queryLabeled().getText())
        .startsWith("It fails in the back end");
    interact(() -> lookup("#card-toolchains .heading").queryButton().fire());
    assertThat(ask(() -> List.copyOf(lookup("#probes").<ProbeRow>queryTableView().getItems())))
        .allMatch(row -> row.label().startsWith("llc "))
        .anyMatch(row -> row.verdict().equals("bad"));
    assertThat(ask(() -> lookup("#probes").queryTableView().getSelectionModel().getSelectedIndex()))
        .isZero();

    interact(() -> lookup("Show").queryButton().fire());
    settle();
    CodeView reduced = lookup("#reduced").query();
    assertThat(ask(() -> reduced.area().getText())).contains("llvm.lround");
    interact(() -> reduced.getScene().getWindow().hide());

    interact(() -> lookup("#show-probes").queryAs(ToggleButton.class).fire());
    await("the probes are listed", () -> lookup("#probes").queryTableView().getItems().size() > 10);
  }

  private String status() {
    return lookup("#investigation-status").tryQueryAs(Label.class).map(Label::getText).orElse("");
  }
}
