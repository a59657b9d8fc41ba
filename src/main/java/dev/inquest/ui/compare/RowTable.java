package dev.inquest.ui.compare;

import dev.inquest.triage.SideBySide.Change;
import dev.inquest.triage.SideBySide.Row;
import dev.inquest.ui.controls.Stylesheets;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.controls.Tips;
import java.util.ArrayList;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The rows of a comparison. Those that differ have a mark and a tint. */
final class RowTable {
  private static final PseudoClass DIFFERS = PseudoClass.getPseudoClass("differs");

  private final TableView<Row> table = Tables.create("The two failures side by side");

  RowTable() {
    table.setId("compare-table");
    Stylesheets.add(table, RowTable.class, "compare.css");
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    fix(Tables.column(table, "", 130, Row::heading, "muted"));
    Tables.column(table, "Left", 440, Row::left, "mono");
    fix(Tables.column(table, "", 30, row -> row.change().mark(), "mono"));
    Tables.column(table, "Right", 440, Row::right, "mono");
    table.setRowFactory(
        _ ->
            new TableRow<>() {
              {
                Tips.on(
                    this,
                    () ->
                        getItem() == null
                            ? ""
                            : (getItem().left() + "\n" + getItem().right()).strip());
              }

              @Override
              protected void updateItem(@Nullable Row row, boolean empty) {
                super.updateItem(row, empty);
                pseudoClassStateChanged(
                    DIFFERS,
                    row != null && row.change() != Change.SAME && row.change() != Change.UNKNOWN);
              }
            });
  }

  Node node() {
    return table;
  }

  void show(List<Row> rows) {
    var shown = new ArrayList<Row>();
    String heading = "";
    for (Row row : rows) {
      shown.add(
          row.heading().equals(heading) ? new Row("", row.left(), row.right(), row.change()) : row);
      heading = row.heading();
    }
    table.getItems().setAll(shown);
  }

  private static void fix(TableColumn<Row, String> column) {
    column.setMinWidth(column.getPrefWidth());
    column.setMaxWidth(column.getPrefWidth());
  }
}
