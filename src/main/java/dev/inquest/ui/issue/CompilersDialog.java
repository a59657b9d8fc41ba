package dev.inquest.ui.issue;

import atlantafx.base.theme.Tweaks;
import dev.inquest.platform.Plurals;
import dev.inquest.ui.controls.Bars;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.EmptyState;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Shell;
import dev.inquest.workbench.FetchedCompilers;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The compilers that have been fetched, with the room that they take. */
final class CompilersDialog {
  private final Shell shell;
  private final FetchedCompilers fetched;
  private final TableView<FetchedCompilers.Kept> table = Tables.create("Fetched compilers");
  private final Label total = Labels.line("", "muted");

  private CompilersDialog(Shell shell) {
    this.shell = shell;
    fetched = new FetchedCompilers(shell.workspace());
  }

  static void open(Shell shell) {
    new CompilersDialog(shell).show();
  }

  private void show() {
    table.setId("fetched");
    table.getStyleClass().remove(Tweaks.EDGE_TO_EDGE);
    table.setPlaceholder(
        new EmptyState(
            "None has been fetched",
            "Fetch Versions, in the Issue pane, gets the releases that a verdict needs."));
    Tables.column(table, "Compiler", 240, FetchedCompilers.Kept::name, "mono");
    Tables.column(table, "Size", 100, kept -> mebibytes(kept.bytes()));
    Tables.column(table, "From", 220, FetchedCompilers.Kept::source);
    Button remove = Buttons.text("Remove", Feather.TRASH_2, this::remove);
    remove.setId("remove-compiler");
    remove.disableProperty().bind(table.getSelectionModel().selectedItemProperty().isNull());
    var content = new VBox(8, table, Bars.row(Bars.grow(total), remove));
    VBox.setVgrow(table, Priority.ALWAYS);
    content.setPrefSize(640, 280);
    shell.dialogs().create("Fetched Compilers", content, ButtonType.CLOSE).show();
    list();
  }

  private void list() {
    shell
        .tasks()
        .latest()
        .run(
            _ -> fetched.list(),
            all -> {
              table.getItems().setAll(all);
              total.setText(
                  mebibytes(all.stream().mapToLong(FetchedCompilers.Kept::bytes).sum())
                      + " of "
                      + mebibytes(fetched.limitBytes())
                      + ". Past that, those unused for longest are removed.");
            });
  }

  private void remove() {
    var chosen = List.copyOf(table.getSelectionModel().getSelectedItems());
    shell
        .tasks()
        .run(
            "Removing",
            progress -> {
              chosen.forEach(kept -> fetched.remove(kept.name(), progress));
              return "Removed " + Plurals.count(chosen.size(), "compiler");
            },
            shell::tell)
        .whenOver(this::list);
  }

  private static String mebibytes(long bytes) {
    return String.format(Locale.ROOT, "%,d MiB", Math.ceilDiv(bytes, 1 << 20));
  }
}
