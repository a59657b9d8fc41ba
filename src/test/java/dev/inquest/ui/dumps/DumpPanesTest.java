package dev.inquest.ui.dumps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.dump.DumpFixtures;
import dev.inquest.ui.WindowTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TableView;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class DumpPanesTest extends WindowTestBase {
  @Test
  void choosingAThreadShowsItsFramesAndRegisters() {
    open(DumpFixtures.SHOP.resolve("shop.dmp"));
    run("pane.THREADS");
    assertThat(firstColumn("#threads")).containsExactly("Thread 36, crashed", "Thread 256");
    assertThat(registers()).contains("rip 00000001400010bc");

    clickOn(lookup("#threads").lookup("Thread 256").queryLabeled());
    settle();
    assertThat(view().selection().stack()).isEqualTo(1);
    assertThat(registers()).contains("rip 000000017000d664");
  }

  @Test
  void identicalStacksAreMergedButNeverWithTheCrash() {
    var text = new StringBuilder("Thread 1 \"app\" received signal SIGSEGV, Segmentation fault.\n");
    for (int thread = 4; thread >= 1; thread--) {
      text.append(
          "\nThread "
              + thread
              + " (LWP 10"
              + thread
              + "):\n"
              + "#0  0x0000000000401000 in wait () at a.c:3\n"
              + "#1  0x0000000000402000 in work () at a.c:9\n");
    }
    paste(text.toString());
    run("pane.THREADS");

    assertThat(firstColumn("#threads")).hasSize(2).last().asString().startsWith("3 threads");
  }

  @Test
  void filesThatGiveNothingAreExplainedWithoutAClick() throws IOException {
    Path photo = Files.write(home.resolve("photo.raw"), new byte[64]);
    open(photo, Files.writeString(home.resolve("notes.txt"), "It broke again."));

    assertThat(firstColumn("#files")).containsExactly("photo.raw", "notes.txt");
    assertThat(lookup("Text with no failure").tryQuery()).isPresent();
  }

  private List<String> firstColumn(String id) {
    TableView<Object> table = lookup(id).queryTableView();
    return ask(
        () ->
            table.getItems().stream()
                .map(row -> String.valueOf(table.getColumns().getFirst().getCellData(row)))
                .toList());
  }

  private String registers() {
    Text text = lookup("#registers").lookup(".mono").queryText();
    return ask(text::getText).replace('\u00a0', ' ');
  }
}
