package dev.inquest.ui.dumps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.inquest.dump.DumpFixtures;
import dev.inquest.ui.WindowTestBase;
import java.util.List;
import java.util.Map;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.input.DataFormat;
import javafx.scene.input.MouseButton;
import javafx.scene.input.TransferMode;
import javafx.stage.Stage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DragDumpTest extends WindowTestBase {
  @BeforeAll
  static void needDisplay() {
    if ("Headless".equals(System.getProperty("glass.platform"))) {
      String message = "dragging needs a display: run it under Xvfb with -Dglass.platform=gtk";
      System.err.println("Skipped: " + message);
      abort(message);
    }
  }

  @Test
  void aDumpDraggedOntoTheWindowShowsItsFrames() {
    Label file = ask(DragDumpTest::fileManager);
    await("the file is on screen", () -> file.getScene().getWindow().isFocused());

    moveTo(file).press(MouseButton.PRIMARY);
    // A drag starts, and the window learns of it, only as the pointer moves.
    for (int step = 0; step < 100 && lookup(".drop-hint").tryQuery().isEmpty(); step++) {
      moveTo(600 + step % 2 * 20, 400).sleep(100);
    }
    assertThat(lookup("Drop to open").tryQuery()).isPresent();
    release(MouseButton.PRIMARY);
    await("the dump opens", () -> shell.session().view().hasFailure());
    settle();

    assertThat(lookup("#frames").lookup(".label").queryAllAs(Labeled.class))
        .extracting(Labeled::getText)
        .anyMatch(text -> text.contains("priceOf"))
        .anyMatch(text -> text.contains("run_shop"))
        .contains("shop.cpp:14");
  }

  /** Another window, from which a file can be dragged. */
  private static Label fileManager() {
    var file = new Label("shop.dmp");
    file.setPrefSize(160, 80);
    file.setOnDragDetected(
        _ ->
            file.startDragAndDrop(TransferMode.COPY)
                .setContent(
                    Map.of(
                        DataFormat.FILES,
                        List.of(DumpFixtures.SHOP.resolve("shop.dmp").toFile()))));
    var stage = new Stage();
    stage.setScene(new Scene(file));
    stage.setX(100);
    stage.setY(200);
    stage.setAlwaysOnTop(true);
    stage.show();
    return file;
  }
}
