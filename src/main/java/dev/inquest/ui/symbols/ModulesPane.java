package dev.inquest.ui.symbols;

import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Presence;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** For each module: what was found, where it was looked for, and why a file was rejected. */
final class ModulesPane implements Pane {
  private final Shell shell;
  private final TableView<ModuleRow> table = Tables.create("Modules");
  private final TextArea details = new TextArea();
  private final Button useOffers;
  private final SplitPane root;

  ModulesPane(Shell shell, SymbolSearches searches) {
    this.shell = shell;
    table.setId("modules");
    Tables.column(table, "Module", 210, row -> row.module().name(), "mono");
    var state = Tables.column(table, "Symbols", 104, ModuleRow::state);
    state.setMinWidth(104);
    state.setCellFactory(_ -> new StateCell());
    Tables.column(table, "Result", 290, ModuleRow::summary);
    table
        .getSelectionModel()
        .selectedItemProperty()
        .addListener((_, _, row) -> details.setText(row == null ? "" : row.details()));
    table.setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2) {
            showFirstFrame();
          }
        });
    table.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            showFirstFrame();
          }
        });
    details.setId("module-details");
    details.setAccessibleText("Where the module's symbols were looked for");
    details.setEditable(false);
    details.setWrapText(true);
    useOffers = Buttons.primary(Buttons.text("", Feather.CHECK, () -> searches.add(offers())));
    useOffers.setId("use-local-files");
    var right = new BorderPane(details);
    right.setTop(
        Bars.top(
            useOffers,
            shell.actions().button(Action.SYMBOLS, "Add Symbols…"),
            Bars.gap(),
            Buttons.icon("Search again", Feather.REFRESH_CW, searches::again)));
    root = new SplitPane(table, right);
    root.setDividerPositions(0.56);
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    List<ModuleRow> rows = ModuleRow.in(now);
    boolean changed = !rows.equals(table.getItems());
    if (changed) {
      table.getItems().setAll(rows);
      int offers = offers().size();
      useOffers.setText(
          offers == 1 ? "Use the local file" : "Use " + Plurals.count(offers, "local file"));
      Presence.set(useOffers, offers > 0);
      select(rows.isEmpty() ? null : rows.getFirst());
    }
    Frame frame = now.frame();
    if (frame != null && (changed || now.differs(before, View::frame))) {
      rows.stream().filter(row -> row.holds(frame)).findFirst().ifPresent(this::select);
    }
  }

  private void select(@Nullable ModuleRow row) {
    if (row != null && !row.equals(table.getSelectionModel().getSelectedItem())) {
      table.getSelectionModel().clearAndSelect(table.getItems().indexOf(row));
      table.scrollTo(Math.max(table.getItems().indexOf(row) - 2, 0));
    }
  }

  private List<String> offers() {
    return table.getItems().stream()
        .map(ModuleRow::offer)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  private void showFirstFrame() {
    ModuleRow row = table.getSelectionModel().getSelectedItem();
    View view = shell.session().view();
    Failure failure = view.failure();
    for (int stack = 0;
        row != null && failure != null && stack < failure.stacks().size();
        stack++) {
      List<Frame> frames = failure.stacks().get(stack).frames();
      for (int i = 0; i < frames.size(); i++) {
        if (row.holds(frames.get(i))) {
          shell.session().selectFrame(view.selection().failure(), stack, i);
          return;
        }
      }
    }
  }

  private static final class StateCell extends TableCell<ModuleRow, String> {
    @Override
    protected void updateItem(@Nullable String state, boolean empty) {
      super.updateItem(state, empty);
      boolean shown = state != null && getIndex() < getTableView().getItems().size();
      setGraphic(
          state != null && shown
              ? Labels.chip(state, getTableView().getItems().get(getIndex()).tone())
              : null);
      setAccessibleText(state);
    }
  }
}
