package dev.inquest.ui.dumps;

import dev.inquest.model.Failure;
import dev.inquest.model.Input;
import dev.inquest.model.Span;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Copying;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Pane;
import dev.inquest.ui.shell.PaneSpec;
import dev.inquest.ui.shell.Shell;
import dev.inquest.ui.shell.View;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import org.apache.commons.io.FileUtils;

/** What was made of each thing that the user gave. Choosing one shows its failure or its text. */
final class FilesPane implements Pane {
  private static final String HINT = "Drop binaries, symbols or sources on the window to add them.";

  private final Shell shell;
  private final TableView<Input> table = Tables.create("Files");
  private final Label detail = Labels.wrapped(HINT, "muted");
  private final BorderPane root = new BorderPane(table);

  FilesPane(Shell shell) {
    this.shell = shell;
    table.setId("files");
    Tables.column(table, "File", 320, Input::name);
    Tables.column(table, "Size", 80, FilesPane::size, "muted").setMaxWidth(110);
    Tables.column(table, "What was made of it", 620, Input::summary);
    table
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, input) -> {
              detail.setText(input == null ? HINT : input.summary());
              if (input != null) {
                choose(input);
              }
            });
    table.getContextMenu().getItems().add(Copying.item("Copy Path", this::copyPath));
    root.setTop(
        Bars.top(Bars.grow(detail), shell.actions().button(Action.ADD_FILES, "Add Files…")));
  }

  static List<Input> inputs(View view) {
    return view.current() == null ? List.of() : view.current().inputs();
  }

  @Override
  public Node node() {
    return root;
  }

  @Override
  public void show(View before, View now) {
    if (now.differs(before, FilesPane::inputs)) {
      table.getSelectionModel().clearSelection();
      table.getItems().setAll(inputs(now));
    }
  }

  private void choose(Input input) {
    List<Failure> failures = shell.session().view().analysis().failures();
    for (int i = 0; i < failures.size(); i++) {
      Span span = failures.get(i).span();
      if (span != null && span.input().equals(input.name())) {
        shell.session().selectFailure(i);
        return;
      }
    }
    if (input.kind().isText()) {
      shell.session().selectSpan(new Span(input.name(), 0, 0));
      shell.panes().reveal(input.kind() == Input.Kind.IR ? PaneSpec.Id.IR : PaneSpec.Id.ORIGINAL);
    }
  }

  private void copyPath() {
    Input input = table.getSelectionModel().getSelectedItem();
    if (input != null) {
      shell.copy(Objects.requireNonNullElse(input.path(), input.name()), "the path");
    }
  }

  private static String size(Input input) {
    boolean folder = input.kind() == Input.Kind.CONTAINER && input.size() == 0;
    return folder ? "" : FileUtils.byteCountToDisplaySize(input.size());
  }
}
