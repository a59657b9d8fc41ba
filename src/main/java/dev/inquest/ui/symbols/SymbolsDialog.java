package dev.inquest.ui.symbols;

import dev.inquest.model.Case;
import dev.inquest.platform.UserError;
import dev.inquest.symbols.store.SymbolServer;
import dev.inquest.ui.controls.Buttons;
import dev.inquest.ui.controls.Form;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Where the open case's symbols come from: its own files and folders, and the user's servers. */
final class SymbolsDialog {
  private static final ButtonType SEARCH = new ButtonType("Search", ButtonBar.ButtonData.OK_DONE);

  private final Shell shell;
  private final ListView<String> paths = new ListView<>();
  private final List<CheckBox> servers;
  private final TextField newServer = new TextField();
  private final Label problem = Labels.wrapped("", "small", "strong");

  private SymbolsDialog(Shell shell, Case subject) {
    this.shell = shell;
    paths.setId("symbol-paths");
    paths.getItems().setAll(subject.symbolPaths());
    paths.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    paths.setPrefHeight(150);
    paths.setPlaceholder(Labels.line("None yet. They can also be dropped on the window.", "muted"));
    List<String> added = shell.settings().get().symbolServers();
    var addresses = new LinkedHashSet<>(added);
    addresses.addAll(SymbolServer.namedIn(System.getenv()));
    servers = addresses.stream().map(address -> server(address, added.contains(address))).toList();
    newServer.setId("new-server");
    newServer.setAccessibleText("Another server");
    newServer.setPromptText("Add a SymSrv, debuginfod or Breakpad server: https://…");
    problem.managedProperty().bind(problem.textProperty().isNotEmpty());
  }

  static void open(Shell shell, SymbolSearches searches) {
    Case subject = shell.session().view().current();
    if (subject != null) {
      new SymbolsDialog(shell, subject).show(searches);
    }
  }

  private static CheckBox server(String address, boolean added) {
    var box = new CheckBox(added ? address : address + "  (from your environment)");
    box.setMnemonicParsing(false);
    box.setUserData(address);
    box.setSelected(added);
    return box;
  }

  private void show(SymbolSearches searches) {
    var serverList = new VBox(6);
    serverList.getChildren().addAll(servers);
    serverList.getChildren().addAll(newServer, problem);
    var form =
        new Form()
            .field("This case", paths, pathButtons())
            .hint(
                "Executables, libraries, debug files, build trees and symbol stores. After a failed"
                    + " link, its libraries and objects.")
            .field("Servers", serverList)
            .hint(
                "For all cases. A server learns the name and identity of each module that is asked"
                    + " for.");
    form.setPrefWidth(680);
    var dialog = shell.dialogs().create("Symbols", form, SEARCH, ButtonType.CANCEL);
    dialog
        .getDialogPane()
        .lookupButton(SEARCH)
        .addEventFilter(ActionEvent.ACTION, this::checkServer);
    dialog.setOnHidden(
        _ -> {
          if (SEARCH.equals(dialog.getResult())) {
            shell.changeSettings(settings -> settings.withSymbolServers(chosenServers()));
            searches.use(List.copyOf(paths.getItems()));
          }
        });
    dialog.show();
  }

  private VBox pathButtons() {
    Button remove =
        Buttons.text(
            "Remove",
            Feather.MINUS,
            () ->
                paths
                    .getItems()
                    .removeAll(List.copyOf(paths.getSelectionModel().getSelectedItems())));
    remove.disableProperty().bind(paths.getSelectionModel().selectedItemProperty().isNull());
    var buttons =
        List.of(
            Buttons.text(
                "Files…",
                Feather.FILE_PLUS,
                () ->
                    shell.dialogs().chooseFiles("Add binaries or debug files").forEach(this::add)),
            Buttons.text(
                "Folder…",
                Feather.FOLDER_PLUS,
                () ->
                    shell
                        .dialogs()
                        .chooseFolder("Add a build tree or symbol store")
                        .ifPresent(this::add)),
            remove);
    var column = new VBox(6);
    for (Button button : buttons) {
      button.setMaxWidth(Double.MAX_VALUE);
      button.setAlignment(Pos.CENTER_LEFT);
      column.getChildren().add(button);
    }
    return column;
  }

  private void add(Path path) {
    paths.getItems().remove(path.toString());
    paths.getItems().add(path.toString());
  }

  private void checkServer(ActionEvent search) {
    try {
      chosenServers().forEach(SymbolServer::check);
    } catch (UserError e) {
      problem.setText(e.getMessage());
      problem.getScene().getWindow().sizeToScene();
      search.consume();
    }
  }

  private List<String> chosenServers() {
    var chosen = new LinkedHashSet<String>();
    servers.stream()
        .filter(CheckBox::isSelected)
        .forEach(box -> chosen.add((String) box.getUserData()));
    if (!newServer.getText().isBlank()) {
      chosen.add(newServer.getText().strip());
    }
    return List.copyOf(chosen);
  }
}
