package dev.inquest.ui.dumps;

import dev.inquest.model.Failure;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The threads, with the crashed one first and identical stacks merged, and their registers. */
final class ThreadsPane implements Pane {
  private final Session session;
  private final Tasks.Latest building;
  private final TableView<ThreadRow> table = Tables.create("Threads");
  private final RegistersView registers = new RegistersView(this::choose);
  private final SplitPane root = new SplitPane(table);

  /** What the rows were made from; they are out of date while another failure's are being made. */
  private @Nullable Failure listed;

  private boolean following;

  ThreadsPane(Shell shell) {
    session = shell.session();
    building = shell.tasks().latest();
    table.setId("threads");
    Tables.column(table, "Thread", 190, ThreadRow::title);
    Tables.column(table, "Stopped in", 220, ThreadRow::innermost, "mono");
    Tables.column(table, "Own code", 220, ThreadRow::ownFrame, "mono");
    Tables.column(table, "Frames", 64, row -> Integer.toString(row.depth()), "muted");
    table.getColumns().getLast().setMinWidth(64);
    table.getColumns().getLast().setMaxWidth(72);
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
            list(failure, rows);
          });
    } else {
      follow();
    }
  }

  private void list(Failure failure, List<ThreadRow> rows) {
    following = true;
    table.getItems().setAll(rows);
    following = false;
    if (failure.stacks().stream().allMatch(stack -> stack.registers().isEmpty())) {
      root.getItems().remove(registers);
    } else if (!root.getItems().contains(registers)) {
      root.getItems().add(registers);
      root.setDividerPositions(0.62);
    }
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
    registers.show(listed, row.group(), stack);
    following = false;
  }

  private void choose(int stack) {
    ThreadRow row = rowOf(stack);
    if (following || listed == null || row == null || !listed.equals(session.view().failure())) {
      return;
    }
    if (row.depth() > 0) {
      session.selectFrame(session.view().selection().failure(), stack, row.own());
    } else {
      following = true;
      registers.show(listed, row.group(), stack);
      following = false;
    }
  }

  private @Nullable ThreadRow rowOf(int stack) {
    return table.getItems().stream()
        .filter(row -> row.group().stacks().contains(stack))
        .findFirst()
        .orElse(null);
  }
}
