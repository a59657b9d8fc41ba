package dev.inquest.ui.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.RealTools;
import dev.inquest.cli.CliRun;
import dev.inquest.history.ScratchRepository;
import dev.inquest.model.SearchResult;
import dev.inquest.model.SearchResult.Outcome;
import dev.inquest.model.commits.Range;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.workbench.BisectionRequest;
import dev.inquest.workbench.Bisections;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the probes need a POSIX shell")
class BisectionFlowTest extends WindowTestBase {
  private static final String PROGRAM =
      """
      static int *find(int id) {
        static int prices[] = {3, 5};
        return &prices[id];
      }
      int price(int id) {
        return *find(id);
      }
      int checkout(void) {
        return price(1) - 5;
      }
      int main(void) {
        return checkout();
      }
      """;

  @TempDir Path temp;

  @Test
  void fromAPastedCrashToAReportThatNamesTheCulprit() {
    List.of("cc", "make").forEach(RealTools::need);
    var repository = new ScratchRepository(temp.resolve("shop"));
    repository
        .write("shop.c", PROGRAM)
        .write("Makefile", "shop: shop.c\n\tcc -g -fsanitize=undefined -o shop shop.c\n")
        .filler(5);
    String culprit =
        repository
            .replace("shop.c", "&prices[id]", "id ? 0 : prices")
            .commit("Look prices up lazily");
    repository.filler(4).git("reset", "-q", "--hard");
    RealTools.run(repository.folder, "make");
    String crash =
        Processes.command("./shop")
            .in(repository.folder)
            .with("UBSAN_OPTIONS", "print_stacktrace=1")
            .run(Progress.NONE)
            .output();

    paste(crash);
    clickOn(
        from(lookup("#frames"))
            .lookup(
                (Node node) ->
                    node instanceof Labeled label
                        && String.valueOf(label.getText()).startsWith("checkout"))
            .<Node>query());
    settle();
    assertThat(Objects.requireNonNull(view().frame()).function()).isEqualTo("checkout");
    assertThat(marked("#original")).contains("in checkout");

    run(Action.BISECT_COMMITS);
    fill("repository", repository.folder.toString());
    assertThat(ask(() -> field("build").getText())).startsWith("make");
    fill("good", "no-such-tag");
    assertThat(ask(() -> field("test").getText())).isEqualTo("./shop");
    press("Start");
    await("the mistake is shown", () -> text("#bisect-problem").contains("no commit no-such-tag"));
    fill("good", repository.first());
    press("Try It Once");
    await("the bad end fails", () -> text("#bisect-tried").startsWith("The bad end shows"));
    press("Close");
    press("Start");
    // The likeliest suspect's diff shows before the search has ended.
    await("it ends", () -> text("#cause").contains("first bad commit"));
    settle();
    await(
        "the culprit is shown", () -> code("#commit-diff").contains("+  return id ? 0 : prices;"));
    assertThat(result().culprit()).isEqualTo(culprit);

    interact(() -> shell.panes().reveal(PaneSpec.Id.SOURCE));
    settle();
    assertThat(marked("#source")).contains("return price(1) - 5;");
    run("copy-report");
    assertThat(clipboard()).contains(culprit.substring(0, 10), "Look prices up lazily");
    assertThat(clipboard())
        .contains(repository.first(), "$ make", "$ ./shop", "Confirmed by clean");
  }

  @Test
  void showsTheProvisionalCulpritAndNeedNotWaitForMore() {
    var repository = new ScratchRepository(temp.resolve("plain"));
    String culprit = repository.filler(1).write("bug", "").commit("Add the bug");
    run(Action.BISECT_COMMITS);
    fill("repository", repository.folder.toString());
    fill("good", repository.first());
    // Only the first clean build is quick.
    fill("build", "test -e built || mkdir " + temp.resolve("once") + " || sleep 600; touch built");
    fill("test", "test ! -e bug");
    press("Start");
    await("it is shown", () -> text("#bisect-status").startsWith("Provisional culprit"));
    press("Skip Confirmation");
    await("it ends", () -> text("#bisect-status").contains("not been confirmed"));
    assertThat(result().culprit()).isEqualTo(culprit);
    settle();
  }

  @Test
  void makesTheSameRequestAsTheCommandLine() {
    var repository = new ScratchRepository(temp.resolve("rust")).write("x.py", "").filler(3);
    Path here = Path.of("").toAbsolutePath();
    run(Action.BISECT_COMMITS);
    fill("repository", repository.folder.toString());
    fill("good", repository.first());
    fill("build", "true");
    fill("test", "sh -c 'echo C:\\a\\b.c; false'");
    fill("paths", "./other/");
    fill("folder", here.toString());
    fill("test-limit", "30");
    fill("jobs", "2");
    interact(() -> lookup("#bisect-confirm").<CheckBox>query().setSelected(false));
    press("Start");
    await("it ends", () -> text("#bisect-status").contains("fails too"));
    settle();

    Path home = temp.resolve("home");
    var words = new ArrayList<Object>(List.of("bisect", "commits", "--repo", repository.folder));
    words.addAll(List.of("--good", repository.first(), "--preset", "rustc", "--build", "true"));
    words.addAll(List.of("--path", "other", "--no-checkout", "--timeout", 30, "--jobs", 2));
    words.addAll(List.of("--no-confirm", "--try-once", "sh", "-c", "echo C:\\a\\b.c; false"));
    words.add(words.indexOf("sh"), "--");
    assertThat(CliRun.of(home, words.toArray()).status()).isZero();
    BisectionRequest asked = lastRequest(shell.workspace());
    assertThat(asked).isEqualTo(lastRequest(Workspace.load(Folders.under(home))));
    assertThat(asked.plan().range().steps()).isEqualTo(Range.Steps.FIRST_PARENT_THEN_INSIDE);
  }

  private static BisectionRequest lastRequest(Workspace workspace) {
    return Bisections.request(new Bisections(workspace).peek("last").orElseThrow());
  }

  @Test
  void showsLiveOutputAndStopsAndResumes() throws IOException {
    var repository = new ScratchRepository(temp.resolve("plain"));
    String culprit = repository.filler(2).write("bug", "").commit("Add the bug");
    Path gate = temp.resolve("gate");
    run(Action.BISECT_COMMITS);
    fill("repository", repository.filler(1).folder.toString());
    fill("good", repository.first());
    fill(
        "test",
        "sh -c 'echo $((6 * 7)) waiting; test -e " + gate + " || sleep 600; test ! -e bug'");
    press("Start");
    await("the output is live", () -> code("#probe-output").contains("42 waiting"));
    press("Stop");
    Files.createFile(gate);
    press("Resume");
    await("it ends", () -> text("#cause").contains("is " + culprit.substring(0, 10)));
    assertThat(result().outcome()).isEqualTo(Outcome.FOUND);
    settle();
  }

  @Test
  void takesVerdictsByHand() {
    var repository = new ScratchRepository(temp.resolve("plain")).filler(2);
    run(Action.BISECT_COMMITS);
    fill("repository", repository.folder.toString());
    fill("good", repository.first());
    interact(() -> lookup("#bisect-rule").<ChoiceBox<?>>query().getSelectionModel().selectLast());
    press("Start");
    press("Bad");
    await(
        "the good end is next",
        () -> code("#probe-output").contains(repository.first() + " is ready"));
    press("Good");
    await("it ends", () -> text("#bisect-status").contains("by hand"));
    assertThat(result().culprit()).isEqualTo(repository.last());
  }

  private SearchResult result() {
    return Objects.requireNonNull(BisectionLauncher.latest(view()));
  }

  private TextField field(String name) {
    return lookup("#bisect-" + name).query();
  }

  private void fill(String name, String text) {
    interact(() -> field(name).setText(text));
    settle();
  }

  /** The headless screen is narrower than the window, so buttons are fired and not clicked. */
  private void press(String name) {
    await(
        name + " can be pressed",
        () -> {
          var found =
              lookup(
                      (Node node) ->
                          node instanceof ButtonBase button
                              && name.equals(button.getText())
                              && node.isVisible()
                              && !node.isDisabled())
                  .<ButtonBase>tryQuery();
          found.ifPresent(ButtonBase::fire);
          return found.isPresent();
        });
  }

  private String text(String label) {
    return lookup(label).<Label>tryQuery().map(Label::getText).orElse("");
  }

  private String code(String view) {
    return lookup(view).<CodeView>queryAll().stream()
        .map(code -> code.area().getText())
        .reduce("", String::concat);
  }

  private String marked(String view) {
    return ask(
        () ->
            lookup(view).<CodeView>query().area().getParagraphs().stream()
                .filter(line -> line.getParagraphStyle().contains("marked"))
                .map(line -> line.getText())
                .reduce("", String::concat));
  }
}
