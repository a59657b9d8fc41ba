package dev.inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Conclusion;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Settings;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.workbench.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class ShellWindowTest extends WindowTestBase {
  private void openSample(Sample sample) {
    interact(() -> shell.opener().open(sample));
    settle();
  }

  private String sampleText(Sample sample) throws IOException {
    return Files.readString(sample.unpack(shell.workspace()).getFirst());
  }

  private List<String> marked(String id) {
    CodeView code = lookup(id).query();
    return ask(
        () ->
            code.area().getParagraphs().stream()
                .filter(line -> line.getParagraphStyle().contains("marked"))
                .map(line -> line.getText())
                .toList());
  }

  @Test
  void framesAndOriginalTextFollowEachOther() throws IOException {
    paste(sampleText(Sample.ASAN));
    assertThat(view().frame().function()).startsWith("net::bytesSent");
    assertThat(marked("#original")).singleElement().asString().contains("#0 ", "net::bytesSent");

    clickOn("main");
    assertThat(marked("#original")).singleElement().asString().contains("#1 ", "in main");

    // A frame of another stack, inside a fold.
    CodeView original = lookup("#original").query();
    interact(
        () -> {
          original
              .area()
              .moveTo(
                  original
                      .area()
                      .getText()
                      .indexOf("std::default_delete<net::Session>::operator()"));
          original.requestFocus();
        });
    push(KeyCode.ENTER);
    settle();
    assertThat(view().selection().stack()).isEqualTo(1);
    ListView<?> frames = lookup("#frames").query();
    assertThat(ask(() -> frames.getSelectionModel().getSelectedItem().toString()))
        .contains("default_delete");

    push(KeyCode.SHORTCUT, KeyCode.OPEN_BRACKET);
    assertThat(view().frame().function()).isEqualTo("main");
    push(KeyCode.SHORTCUT, KeyCode.CLOSE_BRACKET);
    assertThat(view().selection().stack()).isEqualTo(1);
  }

  @Test
  void theSourceFollowsTheFrameAndTheFrameTheSource() {
    openSample(Sample.REGRESSION);
    assertThat(marked("#source")).singleElement().asString().contains("assert(item");
    CodeView source = lookup("#source").query();
    interact(
        () -> {
          source.area().moveTo(source.area().getText().indexOf("printf"));
          source.requestFocus();
        });
    push(KeyCode.ENTER);
    settle();
    assertThat(view().frame().function()).isEqualTo("main");
  }

  @Test
  void aProvenCauseTakesOneLineOfTheHeadline() {
    openSample(Sample.ASAN);
    Region headline = lookup("#headline").query();
    double before = ask(headline::getHeight);
    var found =
        new SearchResult(
            "run",
            SearchResult.Space.COMMITS,
            SearchResult.Outcome.FOUND,
            List.of(new Conclusion.Verbatim("A long answer. ".repeat(40))),
            "abc",
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(),
            null,
            List.of());
    interact(
        () ->
            shell
                .session()
                .update(shell.session().view().caseId(), subject -> subject.withResult(found)));
    settle();
    await("the cause is laid out", () -> headline.getHeight() > before);
    assertThat(ask(headline::getHeight)).isLessThan(before + 30);
  }

  @Test
  void theBlameCanBeMovedAndStaysWhenInputIsAdded() throws IOException {
    paste(sampleText(Sample.ASAN));
    String signature = view().failure().signature();
    clickOn("main");
    run(Action.BLAME);
    interact(() -> Copying.put("A reply.\n"));
    run("paste-into");

    assertThat(view().failure().blamedFrame().function()).isEqualTo("main");
    assertThat(view().current().title()).endsWith(" in main");
    assertThat(view().failure().signature()).isEqualTo(signature);
    run(Action.UNDO_BLAME);
    assertThat(view().current().title()).contains("bytesSent");
  }

  @Test
  void unrelatedTextIsKeptAndExplained() {
    paste("A shopping list\ntea\n");
    assertThat(lookup("No failure was found").tryQuery()).isPresent();
    assertThat(lookup("#original").queryAs(CodeView.class).area().getText()).contains("tea");
  }

  @Test
  void searchFindsFramesThenTextInALargeLog() throws IOException {
    Path log =
        Files.writeString(
            home.resolve("big.log"),
            "compiling a file\n".repeat(100_000)
                + sampleText(Sample.ASAN)
                + "linking\n".repeat(100_000)
                + "THE Needle\n");
    open(log);
    push(KeyCode.SHORTCUT, KeyCode.F);
    write("needle");
    settle();
    assertThat(marked("#original")).containsExactly("THE Needle");
    eraseText(6).write("closeall");
    settle();
    assertThat(view().frame().function()).contains("closeAll");
  }

  @Test
  void thePaletteAndTheSettingsWorkByKeyboard() {
    openSample(Sample.RUSTC);
    push(KeyCode.SHORTCUT, KeyCode.K);
    interact(() -> lookup("#palette-query").queryTextInputControl().setText("names switch"));
    push(KeyCode.ENTER);
    assertThat(view().names()).isEqualTo(NameStyle.FULL);
    run("larger");
    assertThat(Settings.load(Folders.under(home)).fontSize())
        .isEqualTo(Settings.DEFAULTS.fontSize() + 1);
  }

  @Test
  void anErrorOfItsOwnIsShownAndLoggedAndTheCaseStays() throws IOException {
    openSample(Sample.ASAN);
    String open = view().caseId();
    interact(
        () ->
            shell
                .tasks()
                .run(
                    "Failing",
                    _ -> {
                      throw new IllegalStateException("out of order");
                    },
                    _ -> {}));
    settle();

    Path log = home.resolve("errors.log");
    assertThat(lookup(".dialog-pane .label").queryAllAs(Label.class))
        .anyMatch(label -> String.valueOf(label.getText()).contains(log.toString()));
    assertThat(log).content().contains("IllegalStateException: out of order");
    assertThat(view().caseId()).isEqualTo(open);
    Files.delete(log);
  }

  @Test
  void noTwoActionsShareAShortcut() {
    assertThat(shell.actions().all().stream().map(action -> action.keys()).filter(Objects::nonNull))
        .doesNotHaveDuplicates();
  }

  @Test
  void everyControlOfEveryPaneHasAName() {
    var nameless = new ArrayList<String>();
    for (Sample sample : List.of(Sample.CLANG, Sample.MINIDUMP, Sample.LINK)) {
      openSample(sample);
      assertThat(view().hasFailure()).as(sample.title()).isTrue();
      for (PaneSpec.Id pane : PaneSpec.Id.values()) {
        run("pane." + pane);
      }
      interact(() -> collectNameless(shell.stage().getScene().getRoot(), nameless));
    }
    assertThat(nameless).isEmpty();
  }

  private static void collectNameless(Node node, List<String> nameless) {
    boolean needsName =
        node instanceof TextInputControl
            || node instanceof ListView
            || node instanceof TableView
            || node instanceof TreeView
            || node instanceof ComboBoxBase
            || (node instanceof ButtonBase button
                && (button.getText() == null || button.getText().isEmpty()));
    if (needsName && node.isVisible() && node.getAccessibleText() == null) {
      nameless.add(node + " in " + node.getParent());
    }
    // The parts of a field or a button are its skin's.
    if (node instanceof Parent parent
        && !(node instanceof ComboBoxBase)
        && !(node instanceof Label)
        && !(needsName && node instanceof Control)) {
      parent.getChildrenUnmodifiable().forEach(child -> collectNameless(child, nameless));
    }
  }
}
