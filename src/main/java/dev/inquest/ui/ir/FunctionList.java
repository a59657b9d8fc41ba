package dev.inquest.ui.ir;

import atlantafx.base.theme.Tweaks;
import dev.inquest.demangle.Demangler;
import dev.inquest.ir.IrListing;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tips;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The functions of a listing, narrowed by a part of either spelling of their names. */
final class FunctionList extends BorderPane {
  record Entry(String symbol, int row) {}

  private final Shell shell;
  private final Tasks.Latest filtering;
  private final TextField filter = new TextField();
  private final ListView<Entry> list = new ListView<>();
  private List<Entry> entries = List.of();
  private boolean following;

  FunctionList(Shell shell, IntConsumer goToRow) {
    this.shell = shell;
    filtering = shell.tasks().latest();
    filter.setId("ir-filter");
    filter.setAccessibleText("Find a function");
    filter.textProperty().addListener((_, _, _) -> narrow());
    filter.setOnAction(_ -> list.getSelectionModel().selectFirst());
    list.setId("ir-outline");
    list.setAccessibleText("Functions");
    list.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    list.setPlaceholder(Labels.line("No function", "muted"));
    list.setCellFactory(_ -> new Cell());
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, entry) -> {
              if (entry != null && !following) {
                goToRow.accept(entry.row());
              }
            });
    Copying.offer(
        list,
        () ->
            list.getSelectionModel().isEmpty()
                ? ""
                : spell(list.getSelectionModel().getSelectedItem()));
    setTop(Bars.top(Bars.grow(filter)));
    setCenter(list);
  }

  static List<Entry> entries(IrListing listing) {
    return listing.functionRows().stream()
        .map(row -> new Entry(listing.symbolAt(row), row))
        .toList();
  }

  void show(List<Entry> all) {
    entries = all;
    filter.setPromptText("Find in " + Plurals.count(all.size(), "function"));
    narrow();
  }

  void clearFilter() {
    filter.clear();
  }

  /** Selects the function that a row is in, without going to it. */
  void follow(int row) {
    int index =
        entries.size() == list.getItems().size()
            ? (int) entries.stream().filter(entry -> entry.row() <= row).count() - 1
            : -1;
    if (index >= 0 && index != list.getSelectionModel().getSelectedIndex()) {
      following = true;
      list.getSelectionModel().select(index);
      list.scrollTo(Math.max(0, index - 2));
      following = false;
    }
  }

  private void narrow() {
    String wanted = filter.getText().strip();
    List<Entry> all = entries;
    if (wanted.isEmpty()) {
      filtering.cancel();
      setItems(all);
      return;
    }
    filtering.run(
        progress ->
            all.stream()
                .takeWhile(_ -> !progress.cancelled())
                .filter(entry -> matches(entry, wanted))
                .toList(),
        this::setItems);
  }

  private void setItems(List<Entry> shown) {
    following = true;
    list.getSelectionModel().clearSelection();
    list.getItems().setAll(shown);
    following = false;
  }

  private static boolean matches(Entry entry, String wanted) {
    return Strings.CI.contains(entry.symbol(), wanted)
        || Strings.CI.contains(Demangler.full(entry.symbol()), wanted);
  }

  private String spell(Entry entry) {
    return IrPage.spell(entry.symbol(), shell.session().view().names());
  }

  private final class Cell extends ListCell<Entry> {
    Cell() {
      getStyleClass().add("mono");
      setPrefWidth(0);
      setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      Tips.on(this, () -> getItem() == null ? "" : Demangler.full(getItem().symbol()));
    }

    @Override
    protected void updateItem(@Nullable Entry entry, boolean empty) {
      super.updateItem(entry, empty);
      setText(entry == null ? null : spell(entry));
    }
  }
}
