package dev.inquest.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.CallStack;
import dev.inquest.model.Case;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.Conclusion;
import dev.inquest.platform.Folders;
import dev.inquest.platform.Settings;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.Sample;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Cell;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever was done before, each pane shows what it would in a window that has just opened the
 * case.
 */
class FreshOpeningTest extends WindowTestBase {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ROUNDS = 6;
  private static final int STEPS = 7;
  private static final List<Sample> TEXTS =
      List.of(Sample.CLANG, Sample.LINK, Sample.ASAN, Sample.RUSTC, Sample.ISSUE);

  private final Random random = new Random(SEED);
  private final Map<String, Case> cases = new LinkedHashMap<>();
  private final List<String> done = new ArrayList<>();

  @Test
  void afterRandomActions(@TempDir Path elsewhere) throws IOException {
    interact(
        () ->
            shell
                .session()
                .onChange(
                    (_, now) ->
                        Optional.ofNullable(now.current())
                            .ifPresent(open -> cases.put(open.id(), open))));
    for (Sample sample : List.of(Sample.MINIDUMP, Sample.ISSUE, Sample.LINK, Sample.CLANG)) {
      interact(() -> shell.opener().open(sample));
      settle();
    }
    for (int round = 0; round < ROUNDS; round++) {
      for (int step = 0; step < STEPS; step++) {
        act();
      }
      settle();
      View view = view();
      Shell fresh = ask(() -> openAfresh(elsewhere.resolve("home" + done.size())));
      interact(
          () -> {
            fresh.session().show(view.current());
            fresh.session().selectFailure(view.selection().failure());
            if (view.frame() != null) {
              fresh
                  .session()
                  .selectFrame(
                      view.selection().failure(),
                      view.selection().stack(),
                      view.selection().frame());
            }
            fresh.session().setNames(view.names());
          });
      await("the new window is drawn", fresh.tasks()::idle);
      for (PaneSpec.Id pane : PaneSpec.Id.values()) {
        // What is similar depends on the other cases, of which the new window has none.
        if (pane != PaneSpec.Id.SIMILAR) {
          assertThat(shown(shell, pane))
              .as("%s after %s", pane, done)
              .isEqualTo(shown(fresh, pane));
        }
      }
      interact(fresh.stage()::hide);
    }
  }

  private void act() throws IOException {
    int choice = random.nextInt(12);
    long value = random.nextInt(1_000);
    String text = Files.readString(pick(TEXTS, value).unpack(shell.workspace()).getFirst());
    interact(
        () -> {
          Session session = shell.session();
          View view = session.view();
          switch (choice) {
            case 0, 1 -> {
              Case other = pick(List.copyOf(cases.values()), value);
              done.add("open " + other.title());
              session.show(other);
            }
            case 2, 3 -> {
              PaneSpec.Id pane = pick(List.of(PaneSpec.Id.values()), value);
              done.add("show " + pane);
              shell.actions().run("pane." + pane);
            }
            case 4 -> {
              done.add("next failure");
              shell.actions().run("next-failure");
            }
            case 5 -> {
              done.add("switch names");
              shell.actions().run("names");
            }
            case 6 -> {
              done.add("add " + pick(TEXTS, value));
              Copying.put(text);
              shell.opener().pasteIntoCase();
            }
            case 7, 8 -> {
              done.add("select frame " + value);
              List<CallStack> stacks = view.hasFailure() ? view.failure().stacks() : List.of();
              int stack = (int) (value % Math.max(1, stacks.size()));
              if (!stacks.isEmpty() && !stacks.get(stack).frames().isEmpty()) {
                session.selectFrame(
                    view.selection().failure(),
                    stack,
                    (int) (value % stacks.get(stack).frames().size()));
              }
            }
            case 9 -> {
              done.add("move the blame");
              shell.actions().run(Action.BLAME);
            }
            default -> {
              SearchResult.Space space = pick(SearchResult.Space.OF_A_COMPILER, value);
              done.add("find " + space);
              session.update(view.caseId(), now -> now.withResult(found(space, value)));
            }
          }
        });
    // Every other action comes while the one before it is still being drawn.
    if (random.nextBoolean() || choice == 6 || choice == 9) {
      settle();
    }
  }

  private static <T> T pick(List<T> items, long value) {
    return items.get((int) (value % items.size()));
  }

  private static SearchResult found(SearchResult.Space space, long number) {
    return new SearchResult(
        "run" + number,
        space,
        SearchResult.Outcome.FOUND,
        List.of(new Conclusion.Verbatim("Answer " + number + ".")),
        "culprit",
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        List.of());
  }

  private static Shell openAfresh(Path folder) {
    var stage = new Stage();
    Shell fresh =
        MainWindow.create(stage, new Workspace(Folders.under(folder), Settings.DEFAULTS), _ -> {});
    stage.setMaximized(false);
    stage.setWidth(1280);
    stage.setHeight(720);
    stage.show();
    fresh.opener().start(List.of());
    return fresh;
  }

  /** The words of the title, the headline, the selected frame and one pane. */
  private List<String> shown(Shell window, PaneSpec.Id pane) {
    if (!ask(() -> window.actions().enabled("pane." + pane))) {
      return List.of();
    }
    interact(() -> window.panes().reveal(pane));
    await("the pane is drawn", window.tasks()::idle);
    return ask(
        () -> {
          Parent root = window.stage().getScene().getRoot();
          root.applyCss();
          root.layout();
          var words = new ArrayList<>(List.of(window.stage().getTitle()));
          collect(root.lookup("#headline"), words);
          // Which folds are open is the user's choice, but the selected frame is not.
          var frames = (ListView<?>) root.lookup("#frames");
          words.add(String.valueOf(frames.getSelectionModel().getSelectedItem()));
          if (frames.getItems().isEmpty()) {
            collect(frames.getPlaceholder(), words);
          }
          for (PaneSpec.Area area : PaneSpec.Area.values()) {
            Tab front = window.panes().area(area).getSelectionModel().getSelectedItem();
            if (front != null && front.getId().equalsIgnoreCase("tab-" + pane)) {
              collect(front.getContent(), words);
            }
          }
          return words;
        });
  }

  private static void collect(Node node, List<String> words) {
    if (!node.isVisible()) {
      return;
    }
    switch (node) {
      case CodeArea code -> words.add(code.getText());
      case TextInputControl input -> words.add(input.getText());
      case ComboBox<?> box -> words.add(String.valueOf(box.getValue()));
      case Labeled label
          when !String.valueOf(label.getText()).isEmpty() && !(node instanceof Cell) ->
          words.add(label.getText());
      case Text text -> words.add(text.getText());
      case ListView<?> list when !list.getItems().isEmpty() && !"findings".equals(list.getId()) ->
          words.add(list.getItems().toString());
      case TableView<?> table -> words.add(table.getItems().toString());
      case VirtualFlow<?> rows ->
          IntStream.range(0, rows.getCellCount())
              .mapToObj(rows::getVisibleCell)
              .filter(Objects::nonNull)
              .findFirst()
              .ifPresent(cell -> collect(cell, words));
      case Parent parent ->
          parent.getChildrenUnmodifiable().forEach(child -> collect(child, words));
      default -> {}
    }
  }
}
