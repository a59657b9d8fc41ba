package dev.inquest.ui.failure;

import atlantafx.base.theme.Tweaks;
import dev.inquest.model.Case;
import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.SearchResult;
import dev.inquest.model.search.WrongOutput;
import dev.inquest.text.TextReader;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.NameStyle;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Selection;
import dev.inquest.ui.shell.Session;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.Tasks;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * The failure's stacks, with what is not the program's own logic folded; or its symbols, for a link
 * error.
 */
public final class FramesPane implements Pane {
  private static final int ROWS_ABOVE = 4;

  private final Shell shell;
  private final Session session;
  private final Tasks.Latest building;
  private final ListView<FrameListRow> list = new ListView<>();
  private @Nullable FrameList model;
  // The rows are of an earlier failure until the new ones have been built.
  private boolean stale;
  // True while the list's selection and the session's are being matched, to stop a feedback loop.
  private boolean syncing;

  public FramesPane(Shell shell) {
    this.shell = shell;
    session = shell.session();
    building = shell.tasks().latest();
    list.setId("frames");
    list.setAccessibleText("Frames");
    list.getStyleClass().addAll("frames", Tweaks.EDGE_TO_EDGE);
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    list.setCellFactory(
        _ -> {
          var cell = new RowCell(() -> session.view().names());
          cell.setOnMouseClicked(event -> onClick(cell.getItem(), event));
          return cell;
        });
    list.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, row) -> {
              if (row != null && !syncing && !stale) {
                syncing = true;
                choose(row);
                syncing = false;
              }
            });
    list.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    list.heightProperty()
        .addListener(
            (_, _, _) -> {
              if (model != null && model.setRoom(room())) {
                rebuild(model, null);
              }
            });
    MenuItem blame = Copying.item("Blame This Frame", () -> shell.actions().run(Action.BLAME));
    ContextMenu menu = Copying.offer(list, () -> selected(session.view().names()));
    menu.setOnShowing(_ -> blame.setDisable(!shell.actions().enabled(Action.BLAME)));
    menu.getItems()
        .addAll(
            Copying.item("Copy with Full Names", () -> Copying.put(selected(NameStyle.FULL))),
            Copying.item("Copy with Mangled Names", () -> Copying.put(selected(NameStyle.MANGLED))),
            new SeparatorMenuItem(),
            blame);
  }

  @Override
  public Node node() {
    return list;
  }

  public void focus() {
    list.requestFocus();
  }

  @Override
  public void show(View before, View now) {
    Failure failure = now.failure();
    if (failure == null) {
      building.cancel();
      model = null;
      list.setItems(FXCollections.emptyObservableList());

    } else if (model == null || now.differs(before, View::failure)) {
      model = new FrameList(failure);
      model.setRoom(room());
      stale = true;

      rebuild(model, null);
    } else if (now.differs(before, View::selection)
        && !syncing
        && (stale || !follow(now.selection()))) {
      rebuild(model, null);
    }
    if (now.differs(before, View::current) || now.differs(before, View::failure)) {
      list.setPlaceholder(withoutRows(now));
    }
    if (now.names() != before.names()) {
      list.refresh();
    }
  }

  private int room() {
    return list.getFixedCellSize() > 0
        ? (int) (list.getHeight() / Math.ceil(list.getFixedCellSize()))
        : 0;
  }

  private Node withoutRows(View view) {
    Failure failure = view.failure();
    Optional<WrongOutput> wrong = OutputsView.in(view);
    if (wrong.isPresent() && (failure == null || failure.kind() == Failure.Kind.WRONG_CODE)) {
      return new OutputsView(wrong.get());
    }
    boolean proved =
        view.results().stream().anyMatch(result -> result.outcome() == SearchResult.Outcome.FOUND);
    if (failure == null) {
      return proved
          ? new EmptyState(
              "No stack",
              "The text quotes none. Investigate adds the one that the compiler gives here.",
              shell.actions().button(Action.INVESTIGATE, "Investigate…"))
          : nothingRead(view.current());
    }
    if (failure.kind() == Failure.Kind.HANG) {
      return new EmptyState("No stack", "It hung without printing one.");
    }
    return new EmptyState(
        "No stack",
        "The report has no frames. If the stack is elsewhere, copy it and add it to this case.",
        shell.actions().button("paste-into", "Paste into This Case"));
  }

  private Node nothingRead(@Nullable Case current) {
    boolean empty = current == null || current.inputs().isEmpty();
    if (current != null
        && current.inputs().stream().anyMatch(input -> input.kind() == Input.Kind.SCRIPT)) {
      return new EmptyState(
          "A reproducer, with no crash output yet",
          "Run its command on a compiler of this machine to see the failure. You are shown the"
              + " arguments first.",
          Buttons.primary(shell.actions().button(Action.INVESTIGATE, "Investigate…")),
          shell.actions().button(Action.REPRODUCE, "Only Reproduce…"));
    }
    return new EmptyState(
        empty ? "No crash yet" : "No failure was found",
        empty
            ? "Add the crash's text or dump, to have suspects ranked and verdicts checked against"
                + " it."
            : "Inquest looked for " + TextReader.LOOKED_FOR + ".",
        shell.actions().button("paste-into", "Paste into This Case"),
        shell.actions().button(Action.ADD_FILES, "Add Files…"));
  }

  /** Rebuilds the rows. Selects the expander that was {@code used}, or else the selection's row. */
  private void rebuild(FrameList from, FrameListRow.@Nullable Expander used) {
    Selection selection = session.view().selection();
    int usedAt = list.getItems().indexOf(used);
    building.run(
        _ -> used == null ? from.rowsShowing(selection) : from.rows(),
        (List<FrameListRow> rows) -> {
          int top = stale ? 0 : firstVisible();
          syncing = true;
          list.getSelectionModel().clearSelection();
          // JavaFX compares the old rows with the new ones, one by one.
          list.setItems(FXCollections.emptyObservableList());
          list.setItems(FXCollections.observableList(rows));
          list.getSelectionModel().clearSelection();
          list.scrollTo(top);
          if (used != null) {
            list.getSelectionModel().select(usedAt);
          }
          syncing = false;
          if (used == null) {
            follow(session.view().selection());
          }
          stale = false;
        });
  }

  /** Selects the selection's row. Returns false if that is a frame in a closed fold. */
  private boolean follow(Selection selection) {
    List<FrameListRow> rows = list.getItems();
    int at = 0;
    while (at < rows.size() && !rows.get(at).shows(selection)) {
      at++;
    }
    syncing = true;
    list.getSelectionModel().clearSelection();
    if (at < rows.size()) {
      list.getSelectionModel().select(at);
      if (stale ? at > 2 * ROWS_ABOVE : !isVisible(at)) {
        list.scrollTo(Math.max(0, at - ROWS_ABOVE));
      }
    }
    syncing = false;
    return at < rows.size() || selection.frame() < 0;
  }

  private int firstVisible() {
    return list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow
            && flow.getFirstVisibleCell() != null
        ? flow.getFirstVisibleCell().getIndex()
        : 0;
  }

  private boolean isVisible(int row) {
    return list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow
        && flow.getLastVisibleCell() != null
        && firstVisible() <= row
        && row < flow.getLastVisibleCell().getIndex();
  }

  private void choose(FrameListRow row) {
    switch (row) {
      case FrameListRow.OfFrame of ->
          session.selectFrame(session.view().selection().failure(), of.stack(), of.index());
      case FrameListRow.OfSymbol(var symbol) -> session.selectName(symbol.raw(), symbol.span());
      case FrameListRow.OfContext(var excerpt) -> {
        if (excerpt.span() != null) {
          session.selectSpan(excerpt.span());
        }
      }
      case FrameListRow.Expander _, FrameListRow.Fact _ -> {}
    }
  }

  private void onClick(@Nullable FrameListRow row, MouseEvent event) {
    if (event.getButton() != MouseButton.PRIMARY || event.isShiftDown() || event.isShortcutDown()) {
      return;
    }
    if (row instanceof FrameListRow.Expander expander) {
      setOpen(expander, !expander.open());
    } else if (row != null && event.getClickCount() == 2) {
      showDetail(row);
    }
  }

  private void onKey(KeyEvent event) {
    FrameListRow row = list.getSelectionModel().getSelectedItem();
    switch (event.getCode()) {
      case RIGHT, LEFT -> {
        if (row instanceof FrameListRow.Expander expander) {
          setOpen(expander, event.getCode() == KeyCode.RIGHT);
        }
      }
      case ENTER, SPACE -> {
        if (row instanceof FrameListRow.Expander expander) {
          setOpen(expander, !expander.open());
        } else if (row != null) {
          showDetail(row);
        }
      }
      default -> {
        return;
      }
    }
    event.consume();
  }

  private void showDetail(FrameListRow row) {
    boolean hasLine =
        row instanceof FrameListRow.Fact
            || (row instanceof FrameListRow.OfFrame of && of.frame().location() != null);
    if (hasLine
        ? session.view().selection().location() != null
        : session.view().selection().span() != null) {
      shell.panes().reveal(hasLine ? PaneSpec.Id.SOURCE : PaneSpec.Id.ORIGINAL);
    }
  }

  private void setOpen(FrameListRow.Expander expander, boolean open) {
    if (model != null && !stale && open != expander.open()) {
      model.setOpen(expander.key(), open);
      rebuild(model, expander);
    }
  }

  private String selected(NameStyle names) {
    return list.getSelectionModel().getSelectedItems().stream()
        .map(row -> RowText.forCopying(row, names))
        .collect(Collectors.joining("\n"));
  }
}
