package dev.inquest.ui.help;

import dev.inquest.platform.Product;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.controls.Tables;
import dev.inquest.ui.shell.Action;
import dev.inquest.ui.shell.Feature;
import dev.inquest.ui.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCombination;

/** The Help menu. */
public final class HelpFeature implements Feature {
  private record Shortcut(String keys, String does) {}

  @Override
  public void install(Shell shell) {
    shell
        .actions()
        .add(
            Action.of(
                    CommandPalette.ID,
                    Action.Menu.HELP,
                    "Find a Command…",
                    () -> new CommandPalette(shell).open())
                .ordered(100)
                .withKeys("Shortcut+K"));
    shell
        .actions()
        .add(
            Action.of("shortcuts", Action.Menu.HELP, "Keyboard Shortcuts", () -> shortcuts(shell))
                .ordered(110)
                .withKeys("F1"));
    shell
        .actions()
        .add(
            Action.of("about", Action.Menu.HELP, "About Inquest", () -> about(shell)).ordered(900));
  }

  private static void shortcuts(Shell shell) {
    var rows = new ArrayList<Shortcut>();
    for (Action action : shell.actions().all()) {
      KeyCombination keys = action.keys();
      if (keys != null) {
        rows.add(new Shortcut(keys.getDisplayText(), CommandPalette.title(action)));
      }
    }
    rows.addAll(
        List.of(
            new Shortcut("Enter, Right, Left", "In the frames: open or close a fold"),
            new Shortcut("Enter", "In text: select what was read from the line"),
            new Shortcut("Ctrl+Tab", "Go to the next tab, or out of a text")));
    TableView<Shortcut> table = Tables.create("Keyboard shortcuts");
    Tables.column(table, "Keys", 160, Shortcut::keys);
    Tables.column(table, "Does", 380, Shortcut::does);
    table.getItems().setAll(rows);
    table.setPrefSize(580, 480);
    shell.dialogs().create("Keyboard Shortcuts", table, ButtonType.CLOSE).show();
  }

  private static void about(Shell shell) {
    var folders = shell.workspace().folders();
    var form =
        new Form()
            .field("Version", Labels.selectable(Product.nameAndVersion()))
            .field("Licence", Labels.selectable("Apache-2.0"))
            .field("Java", Labels.selectable(Runtime.version().toString()))
            .field("Cases and logs", Labels.selectable(folders.data().toString()))
            .field("Settings", Labels.selectable(folders.config().toString()))
            .field("Cache", Labels.selectable(folders.cache().toString()));
    form.getStyleClass().add("facts");
    form.setPrefWidth(520);
    shell.dialogs().create("About Inquest", form, ButtonType.CLOSE).show();
  }
}
