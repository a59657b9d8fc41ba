package dev.inquest.ui.dumps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.dump.DumpFixtures;
import dev.inquest.ui.WindowTestBase;
import dev.inquest.ui.controls.CodeView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;

class DumpPanesTest extends WindowTestBase {
  @Test
  void choosingAThreadShowsItsFramesAndRegisters() {
    open(DumpFixtures.SHOP.resolve("shop.dmp"));
    run("pane.THREADS");
    assertThat(firstColumn("#threads")).containsExactly("Thread 36", "Thread 256");
    assertThat(lookup("Thread 256: 5 frames").tryQuery()).isEmpty();
    run("pane.MACHINE");
    assertThat(machine()).containsPattern("=> 0x1400010bc  mov ecx, \\[rcx] +; rcx = 0x0");

    clickOn(lookup("#threads").lookup("Thread 256").queryLabeled());
    settle();
    assertThat(view().selection().stack()).isEqualTo(1);
    assertThat(machine()).containsPattern("rip +0x17000d664  ntdll.dll\\+0xd664");
    assertThat(lookup("Thread 256: 5 frames").tryQuery()).isPresent();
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

  private String machine() {
    return ask(() -> lookup("#machine").<CodeView>query().area().getText());
  }
}
