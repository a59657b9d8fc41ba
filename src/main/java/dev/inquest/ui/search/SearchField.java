package dev.inquest.ui.search;

import atlantafx.base.controls.CustomTextField;
import dev.inquest.model.Case;
import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import dev.inquest.workbench.CaseSearch;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.feather.Feather;

/** Searches as the user types; Enter steps through the hits. */
public final class SearchField extends CustomTextField {
  private final Shell shell;
  private final Tasks.Latest searching;
  private final Label count = Labels.line("", "muted", "small");
  private List<Runnable> hits = List.of();
  private int shown;

  public SearchField(Shell shell) {
    this.shell = shell;
    searching = shell.tasks().latest();
    Action find =
        Action.of(
                "find",
                Action.Menu.EDIT,
                "Find in Case",
                () -> {
                  requestFocus();
                  selectAll();
                })
            .ordered(300)
            .withKeys("Shortcut+F")
            .enabledWhen(View::hasCase);
    shell.actions().add(find);
    shell
        .actions()
        .add(
            Action.of("find-next", Action.Menu.EDIT, "Find Next", () -> step(1))
                .ordered(310)
                .withKeys("F3")
                .enabledWhen(View::hasCase));
    shell
        .actions()
        .add(
            Action.of("find-previous", Action.Menu.EDIT, "Find Previous", () -> step(-1))
                .ordered(320)
                .withKeys("Shift+F3")
                .enabledWhen(View::hasCase));
    setId("search");
    setPromptText("Find in case");
    setAccessibleText("Find in case");
    setLeft(Icons.of(Feather.SEARCH, "muted"));
    count.setMinWidth(USE_PREF_SIZE);
    setRight(count);
    setPrefColumnCount(13);
    setVisible(false);
    textProperty().addListener((_, _, _) -> search());
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            step(event.isShiftDown() ? -1 : 1);
          } else if (event.getCode() == KeyCode.ESCAPE) {
            clear();
            shell.actions().run("pane.frames");
          }
        });
    shell
        .session()
        .onChange(
            (before, now) -> {
              setVisible(now.hasCase());
              // Hits are indexes into the analysis.
              if (now.differs(before, View::analysis)) {
                clear();
              }
            });
  }

  private void search() {
    Case current = shell.session().view().current();
    String query = getText();
    searching.cancel();
    hits = List.of();
    count.setText("");
    if (current != null && !query.isEmpty()) {
      Tasks.Work<List<Runnable>> inPane =
          shell
              .panes()
              .shown(PaneSpec.Area.DETAIL)
              .map(pane -> pane.find(query, CaseSearch.MOST_HITS))
              .orElse(_ -> List.of());
      searching.run(
          progress ->
              Stream.concat(
                      inPane.run(progress).stream(),
                      CaseSearch.find(current, query, progress).stream()
                          .<Runnable>map(hit -> () -> goTo(hit)))
                  .limit(CaseSearch.MOST_HITS)
                  .toList(),
          found -> {
            hits = found;
            shown = 0;
            count.setText("none");
            step(0);
          });
    }
  }

  private void step(int by) {
    if (hits.isEmpty()) {
      return;
    }
    shown = Math.floorMod(shown + by, hits.size());
    count.setText(
        (shown + 1) + "/" + hits.size() + (hits.size() == CaseSearch.MOST_HITS ? "+" : ""));
    hits.get(shown).run();
  }

  private void goTo(CaseSearch.Hit hit) {
    switch (hit) {
      case CaseSearch.FrameHit(int failure, int stack, int frame) -> {
        shell.session().selectFrame(failure, stack, frame);
        shell.panes().makeRoom(PaneSpec.Area.DETAIL);
      }
      case CaseSearch.TextHit(var span) -> {
        shell.session().selectSpan(span);
        shell.panes().reveal(PaneSpec.Id.ORIGINAL);
      }
    }
  }
}
