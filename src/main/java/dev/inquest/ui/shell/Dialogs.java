package dev.inquest.ui.shell;

import dev.inquest.platform.ErrorLog;
import dev.inquest.platform.Folders;
import dev.inquest.platform.UserError;
import dev.inquest.ui.controls.TabKey;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogEvent;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Dialogs that belong to the window and wear its theme. */
public final class Dialogs {
  private final Stage owner;
  private final Folders folders;
  private @Nullable File lastFolder;
  private boolean showingUnexpected;

  Dialogs(Stage owner, Folders folders) {
    this.owner = owner;
    this.folders = folders;
  }

  /**
   * A resizable dialog, not yet shown. Prefer {@code show()} and {@code setOnHidden} to waiting.
   */
  public Dialog<ButtonType> create(String title, Node content, ButtonType... buttons) {
    var dialog = new Dialog<ButtonType>();
    dialog.initOwner(owner);
    dialog.setTitle(title);
    dialog.setResizable(true);
    setMinimumSize(dialog);
    dialog.getDialogPane().setContent(content);
    TabKey.movesFocusWithin(dialog.getDialogPane());
    dialog.getDialogPane().getButtonTypes().setAll(buttons);
    return dialog;
  }

  /** Without a minimum size, a GTK dialog can lose a race with the window manager and open tiny. */
  private void setMinimumSize(Dialog<?> dialog) {
    dialog.addEventHandler(
        DialogEvent.DIALOG_SHOWING,
        _ -> {
          DialogPane pane = dialog.getDialogPane();
          pane.applyCss();
          Rectangle2D screen = Screen.getPrimary().getVisualBounds();
          double titleBar = owner.getHeight() - owner.getScene().getHeight();
          var window = (Stage) pane.getScene().getWindow();
          window.setMinWidth(Math.min(pane.prefWidth(-1), screen.getWidth()));
          window.setMinHeight(
              Math.min(pane.prefHeight(window.getMinWidth()) + titleBar, screen.getHeight()));
          window.setMaxHeight(screen.getHeight());
        });
  }

  /** Explains an error. One that the user cannot have caused is also logged. */
  public void error(Throwable error) {
    switch (error) {
      case UserError known ->
          alert(Alert.AlertType.WARNING, String.valueOf(known.getMessage())).show();
      case IOException io -> error(UserError.cannot("go on", io));
      default -> unexpected(error);
    }
  }

  private void unexpected(Throwable error) {
    String logged =
        ErrorLog.append(folders, error).map(log -> " The details are in " + log + ".").orElse("");
    // An error in drawing comes again with every frame.
    if (showingUnexpected) {
      return;
    }
    showingUnexpected = true;
    Alert alert =
        alert(
            Alert.AlertType.ERROR,
            "Inquest ran into an error of its own and could not finish that step. Your case is as"
                + " it was."
                + logged);
    var trace = new TextArea(ErrorLog.trace(error));
    trace.setEditable(false);
    trace.setAccessibleText("Stack trace");
    trace.getStyleClass().add("mono");
    alert.getDialogPane().setExpandableContent(trace);
    alert.setOnHidden(_ -> showingUnexpected = false);
    alert.show();
  }

  private Alert alert(Alert.AlertType type, String message) {
    var text = new Label(message);
    text.setWrapText(true);
    text.setPrefWidth(480);
    text.setMinHeight(Label.USE_PREF_SIZE);
    var alert = new Alert(type);
    alert.initOwner(owner);
    alert.setTitle("Inquest");
    setMinimumSize(alert);
    alert.setHeaderText(null);
    alert.getDialogPane().setContent(text);
    return alert;
  }

  public List<Path> chooseFiles(String title) {
    List<File> files = chooser(title).showOpenMultipleDialog(owner);
    return files == null ? List.of() : files.stream().map(this::remember).toList();
  }

  public Optional<Path> chooseSaveFile(String title, String name) {
    FileChooser chooser = chooser(title);
    chooser.setInitialFileName(name);
    return Optional.ofNullable(chooser.showSaveDialog(owner)).map(this::remember);
  }

  public Optional<Path> chooseFolder(String title) {
    var chooser = new DirectoryChooser();
    chooser.setTitle(title);
    return Optional.ofNullable(chooser.showDialog(owner)).map(this::remember);
  }

  private FileChooser chooser(String title) {
    var chooser = new FileChooser();
    chooser.setTitle(title);
    if (lastFolder != null && lastFolder.isDirectory()) {
      chooser.setInitialDirectory(lastFolder);
    }
    return chooser;
  }

  private Path remember(File file) {
    lastFolder = file.getParentFile();
    return file.toPath();
  }
}
