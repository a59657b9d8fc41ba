package dev.inquest.ui.bisect;

import dev.inquest.model.SearchResult;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.Search;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The probes of any run, live, beside the output of the selected one. It follows the newest probe
 * until the user selects another.
 */
public final class ProbesView extends SplitPane {
  private final TableView<ProbeRow> table = Tables.create("Probes");
  private final ProbeOutput output;
  private final PauseTransition nextRefresh = new PauseTransition(Duration.millis(200));
  private final AtomicBoolean refreshDue = new AtomicBoolean();

  private @Nullable Search run;
  private @Nullable Set<Integer> only;
  private List<ProbeRow> all = List.of();
  private boolean updating;
  private boolean following = true;

  public ProbesView(Shell shell) {
    output = new ProbeOutput(shell);
    table.setId("probes");
    table.setPlaceholder(Labels.line("No probe yet", "muted"));
    Tables.column(table, "Probe", 205, ProbeRow::label, "mono").setMinWidth(110);
    var verdicts = Tables.column(table, "Verdict", 80, ProbeRow::verdict);
    verdicts.setCellFactory(_ -> new VerdictCell());
    verdicts.setMinWidth(76);
    Tables.column(table, "Time", 64, ProbeRow::time, "muted").setMinWidth(64);
    Tables.column(table, "Reason", 330, ProbeRow::reason);
    selected()
        .addListener(
            (_, _, row) -> {
              if (!updating) {
                following = row == null || row.isRunning();
                output.show(run, row);
              }
            });
    nextRefresh.setOnFinished(_ -> refresh());
    getItems().addAll(table, output);
    setDividerPositions(0.48);
  }

  /** Shows a run, open or closed; null for none. */
  public void setSearch(@Nullable Search shown) {
    if (shown != null && shown.equals(run)) {
      return;
    }
    run = shown;
    following = true;
    place(List.of());
    if (shown != null) {
      shown.listen(_ -> refreshSoon());
      refresh();
    }
  }

  /** Shows the probes of a result whose run is not on this machine. */
  public void setResult(SearchResult result) {
    setSearch(null);
    place(result.probes().stream().map(ProbeRow::of).toList());
  }

  /** Shows only the probes with these numbers; null for all. */
  public void limitTo(@Nullable Set<Integer> numbers) {
    if (!Objects.equals(numbers, only)) {
      only = numbers;
      following = true;
      place(all);
      if (numbers != null) {
        table.getSelectionModel().clearAndSelect(0);
        table.scrollTo(0);
      }
    }
  }

  public ReadOnlyObjectProperty<ProbeRow> selected() {
    return table.getSelectionModel().selectedItemProperty();
  }

  /** Adds to the table's context menu. */
  void offer(Collection<MenuItem> items) {
    table.getContextMenu().getItems().addAll(items);
  }

  /** From any thread. A search may report thousands of times a second. */
  private void refreshSoon() {
    if (refreshDue.compareAndSet(false, true)) {
      Platform.runLater(nextRefresh::play);
    }
  }

  private void refresh() {
    refreshDue.set(false);
    if (run == null) {
      return;
    }
    var rows = new TreeMap<Integer, ProbeRow>();
    run.underWay().forEach(a -> rows.put(a.number(), ProbeRow.of(a)));
    if (!rows.isEmpty()) {
      refreshSoon();
    }
    run.finished().forEach(t -> rows.put(t.number(), ProbeRow.of(t)));
    place(List.copyOf(rows.values()));
  }

  private void place(List<ProbeRow> probes) {
    all = probes;
    Set<Integer> wanted = only;
    List<ProbeRow> rows =
        probes.stream().filter(row -> wanted == null || wanted.contains(row.number())).toList();
    ProbeRow before = selected().get();
    updating = true;
    var items = table.getItems();
    items.remove(Math.min(rows.size(), items.size()), items.size());
    for (int i = 0; i < items.size(); i++) {
      if (!items.get(i).equals(rows.get(i))) {
        items.set(i, rows.get(i));
      }
    }
    items.addAll(rows.subList(items.size(), rows.size()));
    ProbeRow same =
        rows.stream()
            .filter(row -> before != null && row.number() == before.number())
            .findAny()
            .orElse(null);
    boolean stay = same != null && (!following || same.isRunning());
    ProbeRow chosen = stay || rows.isEmpty() ? same : rows.getLast();
    if (chosen != null && !chosen.equals(selected().get())) {
      table.getSelectionModel().clearAndSelect(rows.indexOf(chosen));
      if (!chosen.equals(same)) {
        table.scrollTo(chosen);
      }
    }
    updating = false;
    output.show(run, chosen);
  }

  private static final class VerdictCell extends TableCell<ProbeRow, String> {
    @Override
    protected void updateItem(@Nullable String verdict, boolean empty) {
      super.updateItem(verdict, empty);
      setGraphic(verdict == null ? null : Labels.chip(verdict, ProbeRow.style(verdict)));
      setAccessibleText(verdict);
    }
  }
}
