package dev.inquest.ui;

import dev.inquest.ui.controls.Icons;
import dev.inquest.ui.controls.Labels;
import dev.inquest.ui.shell.Shell;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Takes files and text that are dropped anywhere on its content, and shows that it will. */
final class DropZone extends StackPane {
  private final Label explanation = Labels.wrapped("", "muted");
  private final VBox hint =
      new VBox(
          Icons.of(Feather.DOWNLOAD, "accent", "large"),
          Labels.line("Drop to open", "headline-title"),
          explanation);

  DropZone(Shell shell, Node content) {
    super(content);
    hint.getStyleClass().add("drop-hint");
    hint.setMouseTransparent(true);
    addEventFilter(
        DragEvent.DRAG_OVER,
        event -> {
          if (event.getDragboard().hasFiles() || event.getDragboard().hasString()) {
            event.acceptTransferModes(TransferMode.COPY);
            showHint(shell.session().view().hasCase());
            event.consume();
          }
        });
    addEventHandler(DragEvent.DRAG_EXITED, _ -> getChildren().remove(hint));
    addEventFilter(
        DragEvent.DRAG_DROPPED,
        event -> {
          getChildren().remove(hint);
          Dragboard board = event.getDragboard();
          if (board.hasFiles()) {
            List<Path> paths = board.getFiles().stream().map(File::toPath).toList();
            shell.opener().open(paths);
          } else {
            shell.opener().paste(board.getString());
          }
          event.setDropCompleted(true);
          event.consume();
        });
  }

  private void showHint(boolean caseIsOpen) {
    if (!getChildren().contains(hint)) {
      explanation.setText(
          caseIsOpen
              ? "A log, dump or archive starts a new case. Binaries and symbols join this one."
              : "Logs, dumps, binaries, reproducers, IR, archives and folders");
      getChildren().add(hint);
    }
  }
}
