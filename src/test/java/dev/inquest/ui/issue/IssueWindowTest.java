package dev.inquest.ui.issue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.shell.Action;
import dev.inquest.workbench.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IssueWindowTest extends WindowTestBase {
  private static final Path ISSUES = Path.of("src/test/resources/issues");

  @TempDir Path folder;

  private static String issue(String name) throws IOException {
    return Files.readString(ISSUES.resolve(name + ".md"));
  }

  private String text(String id) {
    return ask(() -> lookup(id).tryQueryAs(Label.class).map(Label::getText).orElse(""));
  }

  private void press(String id) {
    Button button = ask(() -> lookup(id).queryButton());
    await(id + " can be pressed", () -> button.isVisible() && !button.isDisabled());
    interact(button::fire);
    settle();
  }

  private List<String> strip() {
    return ask(
        () ->
            lookup("#version-strip .tile").queryAll().stream()
                .map(Node::getAccessibleText)
                .toList());
  }

  private CodeArea code() {
    return lookup("#issue-code").query();
  }

  private String shown(String id) {
    return ask(() -> lookup(id).queryAs(CodeView.class).area().getText());
  }

  @Test
  void goesFromAPastedIssueToTheCopiedComment() throws IOException {
    RealTools.need("clang++-19");
    RealTools.need("bwrap");
    paste(Files.readString(Sample.ISSUE.unpack(shell.workspace()).getFirst()));

    assertThat(view().current().title()).startsWith("clang++ segfaults on a lambda");
    assertThat(ask(() -> code().getText())).startsWith("struct Packet {");
    assertThat(lookup("#issue-command").queryTextInputControl().getText())
        .startsWith("clang++ -std=c++20 ");
    assertThat(strip()).isNotEmpty().allMatch(tile -> tile.endsWith("not tried yet"));
    assertThat(home.resolve("runs")).doesNotExist();

    run(Action.REPRODUCE);
    assertThat(text("#verdict")).startsWith("Still crashes on clang ");
    assertThat(strip()).anyMatch(tile -> tile.matches("19\\S* fails"));
    assertThat(shown("#version-output")).contains("measure.cpp");

    press("#copy-comment");
    assertThat(clipboard())
        .startsWith(text("#verdict") + ".")
        .contains("struct Packet {", "clang++ -std=c++20 ");
    run("pane.REPORT");
    assertThat(shown("#report-preview").strip()).isEqualTo(clipboard().strip());

    run("pane.ISSUE");
    interact(() -> code().replaceText("int fine;\n"));
    assertThat(strip()).allMatch(tile -> tile.endsWith("not tried yet"));
    assertThat(lookup("#copy-comment").query().isVisible()).isFalse();
    press("#reproduce-issue");
    assertThat(text("#verdict")).startsWith("Not reproduced on clang ");
    assertThat(ask(() -> code().getText())).isEqualTo("int fine;\n");

    press("#revert-code");
    assertThat(ask(() -> code().getText())).startsWith("struct Packet {");
  }

  @Test
  void goesFromAPastedWrongCodeIssueToTheDifferenceInItsIr() throws IOException {
    RealTools.need("clang-19");
    RealTools.need("bwrap");
    paste(issue("abort-numbered-prompt"));

    press("#reproduce-issue");
    assertThat(strip()).anyMatch(tile -> tile.matches("19\\S* fails"));
    assertThat(lookup("#outputs .label").queryAllAs(Label.class))
        .extracting(Label::getText)
        .contains("exits with 0", "dies of SIGABRT");

    run("bisect-passes");
    assertThat(text("#cause")).contains("ConstraintEliminationPass");
    press("#show-ir");
    assertThat(ask(() -> lookup("#ir-sources").queryComboBox().getValue().toString()))
        .isEqualTo("What the pass changed");
    CodeView ir = lookup("#ir").query();
    assertThat(ask(() -> ir.area().getText())).contains("@settle", "br i1 false");
    assertThat(
            ask(
                () ->
                    ir.area()
                        .getStyleSpans(0, ir.area().getLength())
                        .styleStream()
                        .flatMap(Collection::stream)
                        .toList()))
        .contains("added", "removed");
  }

  @Test
  void theCodeAndTheIssuesTextFollowEachOther() throws IOException {
    paste(issue("wrong-sum-two-files"));
    assertThat(ask(() -> code().getText())).contains("int main");

    press("#show-in-issue");
    CodeView original = lookup("#original").query();
    assertThat(
            ask(
                () ->
                    original.area().getParagraphs().stream()
                        .filter(line -> line.getParagraphStyle().contains("marked"))
                        .map(line -> line.getText())
                        .toList()))
        .startsWith("#include <stdio.h>");

    interact(
        () -> {
          original.area().moveTo(original.area().getText().indexOf("long widened"));
          original.requestFocus();
        });
    push(KeyCode.ENTER);
    // Reproduce first shows what it would run.
    run(Action.REPRODUCE);
    assertThat(ask(() -> code().getText())).startsWith("#define TAPS 21");
    assertThat(home.resolve("runs")).doesNotExist();
  }

  @Test
  void anIssueWithNoCodeSaysWhatToAskForAndTakesTheUsersOwn() throws IOException {
    RealTools.need("clang-19");
    RealTools.need("bwrap");
    paste("clang crashes on https://godbolt.org/z/abc123 since last week.\n");
    run("pane.ISSUE");

    assertThat(text("#issue-remarks")).contains("https://godbolt.org/z/abc123");
    assertThat(lookup("#reproduce-issue").query().isDisabled()).isTrue();
    press("#copy-comment");
    assertThat(clipboard()).contains("Could you post a self-contained");

    interact(
        () -> {
          Copying.put("#pragma clang __debug crash\n");
          code().requestFocus();
        });
    push(KeyCode.SHORTCUT, KeyCode.V);
    interact(() -> lookup("#issue-command").queryTextInputControl().setText("clang -c mine.c"));
    press("#reproduce-issue");
    assertThat(text("#verdict")).startsWith("Still crashes on clang ");
  }

  @Test
  void editsThatWereNotRunOutliveTheWindow() throws IOException {
    paste(issue("wrong-sum-two-files"));
    interact(() -> code().replaceText("int mine;\n"));
    restart();
    assertThat(ask(() -> code().getText())).isEqualTo("int mine;\n");

    press("#revert-code");
    restart();
    assertThat(ask(() -> code().getText())).contains("int main");
  }

  @Test
  void aFolderOfIssuesGivesATable() throws IOException {
    RealTools.need("clang-19");
    RealTools.need("bwrap");
    String form =
        "# clang crashes\n\n```c\n%s\nint main(void) { return 0; }\n```\n\n`clang -c a.c`\n";
    Files.writeString(folder.resolve("1.md"), "It crashed on our private code.\n");
    Files.writeString(
        folder.resolve("2.md"), form.formatted("#pragma clang __debug llvm_fatal_error"));
    Files.writeString(
        folder.resolve("3.md"), form.formatted("#pragma clang __debug llvm_fatal_error"));
    open(folder);
    assertThat(text("#issue-totals")).isEqualTo("3 issues. Nothing has been run yet.");
    assertThat(home.resolve("runs")).doesNotExist();

    press("#reproduce-all");
    assertThat(text("#issue-totals"))
        .isEqualTo("3 issues: 2 reproduced, 1 without a reproducer; 1 duplicate");

    press("#open-issue");
    assertThat(view().current().inputs().getFirst().name()).isEqualTo("2.md");
    assertThat(text("#verdict")).startsWith("Still crashes on clang ");
  }

  @Test
  void withNoSandboxEnterRunsNothing() {
    var answers = new CopyOnWriteArrayList<Boolean>();
    interact(() -> SandboxQuestion.show(shell, "Install bubblewrap.", answers::add));
    settle();
    targetWindow("No Sandbox").push(KeyCode.ENTER);
    await(
        "the question is closed",
        () ->
            Window.getWindows().stream()
                .noneMatch(
                    one -> one instanceof Stage stage && "No Sandbox".equals(stage.getTitle())));
    assertThat(answers).isEmpty();

    interact(() -> SandboxQuestion.show(shell, "Install bubblewrap.", answers::add));
    press("Run Without a Sandbox");
    assertThat(answers).containsExactly(true);
  }
}
