package dev.inquest.ui.controls;

import atlantafx.base.theme.Tweaks;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** Compact tables of text, whose selected rows can be copied. */
public final class Tables {
  private Tables() {}

  public static <T> TableView<T> create(String accessibleName) {
    var table = new TableView<T>();
    table.setAccessibleText(accessibleName);
    table.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
    table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    Copying.offer(
        table,
        () ->
            table.getSelectionModel().getSelectedItems().stream()
                .map(
                    row ->
                        table.getColumns().stream()
                            .map(column -> String.valueOf(column.getCellData(row)))
                            .collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n")));
    return table;
  }

  public static <T> TableColumn<T, String> column(
      TableView<T> table, String title, double width, Function<T, String> text, String... styles) {
    var column = new TableColumn<T, String>(title);
    column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
    column.setPrefWidth(width);
    column.setSortable(false);
    column.getStyleClass().addAll(styles);
    table.getColumns().add(column);
    return column;
  }
}
