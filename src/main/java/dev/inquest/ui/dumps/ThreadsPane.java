package dev.inquest.ui.dumps;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The threads, with the crashed one first and those merged that are doing the same. */
final class ThreadsPane implements Pane {
  private final Session session;
  private final Tasks.Latest building;
  private final TableView<ThreadRow> table = Tables.create("Threads");
  private final ComboBox<String> member = new ComboBox<>();
  private final HBox members = Bars.top(Labels.line("Of these threads, show", "muted"), member);
  private final BorderPane root = new BorderPane(table);

  /** What the rows were made from; they are out of date while another failure's are being made. */
  private @Nullable Failure listed;

  private boolean following;

  ThreadsPane(Shell shell) {
    session = shell.session();
    building = shell.tasks().latest();
    table.setId("threads");
    Tables.column(table, "Thread", 190, ThreadRow::title);
    Tables.column(table, "Doing", 320, ThreadRow::doing);
    Tables.column(table, "Own code", 200, ThreadRow::ownFrame, "mono");
    Tables.column(table, "Stopped in", 200, ThreadRow::innermost, "mono");
    Tables.column(table, "Frames", 64, row -> Integer.toString(row.depth()), "muted");
    table.getColumns().getLast().setMinWidth(64);
    table.getColumns().getLast().setMaxWidth(72);
    member.setAccessibleText("Thread to show");
    member.setOnAction(
        _ -> {
          ThreadRow row = table.getSelectionModel().getSelectedItem();
          if (row != null && member.getSelectionModel().getSelectedIndex() >= 0) {
            choose(row.group().stacks().get(member.getSelectionModel().getSelectedIndex()));
          }
        });
    table
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, row) -> {
              if (row != null) {
                choose(row.group().first());
              }
            });
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    Failure failure = now.failure();
    if (failure == null) {
      return;
    }
    if (now.differs(before, View::failure) || now.differs(before, View::names)) {
      listed = null;
      building.run(
          _ -> ThreadRow.of(failure, now.names()),
          rows -> {
            listed = failure;
            list(rows);
          });
    } else {
      follow();
    }
  }

  private void list(List<ThreadRow> rows) {
    following = true;
    table.getItems().setAll(rows);
    following = false;
    follow();
  }

  private void follow() {
    int stack = session.view().selection().stack();
    ThreadRow row = rowOf(stack);
    if (listed == null || row == null) {
      return;
    }
    following = true;
    if (!row.equals(table.getSelectionModel().getSelectedItem())) {
      table.getSelectionModel().clearAndSelect(table.getItems().indexOf(row));
      table.scrollTo(Math.max(0, table.getItems().indexOf(row) - 2));
    }
    List<CallStack> stacks = listed.stacks();
    List<String> titles =
        row.group().stacks().stream().map(index -> stacks.get(index).title()).toList();
    if (!titles.equals(member.getItems())) {
      member.getItems().setAll(titles);
    }
    member.getSelectionModel().select(row.group().stacks().indexOf(stack));
    root.setBottom(titles.size() > 1 ? members : null);
    following = false;
  }

  private void choose(int stack) {
    ThreadRow row = rowOf(stack);
    if (following || listed == null || row == null || !listed.equals(session.view().failure())) {
      return;
    }
    if (row.depth() > 0) {
      session.selectFrame(session.view().selection().failure(), stack, row.own());
    }
  }

  private @Nullable ThreadRow rowOf(int stack) {
    return table.getItems().stream()
        .filter(row -> row.group().stacks().contains(stack))
        .findFirst()
        .orElse(null);
  }
}
