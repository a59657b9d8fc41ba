package dev.inquest.ui.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.ui.WindowTestBase;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.junit.jupiter.api.Test;

class FrameRowLayoutTest extends WindowTestBase {
  @Test
  void aLibraryFramesNameIsNotCutToMakeRoomForItsFile() {
    var text = new StringBuilder("Program received signal SIGSEGV, Segmentation fault.\n");
    for (int i = 0; i < 8; i++) {
      text.append(
          "#%d  0x7f00000%d0 in std::%s () at /usr/include/c++/12/bits/a_rather_long_header_name.h:1%d\n"
              .formatted(i, i, "lock_".repeat(i + 3), i));
    }
    paste(text + "#8  0x5500000010 in work () at shop.cpp:9\n");

    List<String> cut =
        ask(
            () ->
                lookup("#frames .list-cell").<RowCell>queryAll().stream()
                    .filter(cell -> cell.getItem() instanceof FrameListRow.OfFrame)
                    .map(cell -> ((HBox) cell.getGraphic()).getChildren())
                    .filter(parts -> ((Label) parts.getLast()).getWidth() > 0)
                    .map(parts -> (Label) parts.get(2))
                    .map(name -> name.getWidth() < name.prefWidth(-1) ? name.getText() : "")
                    .toList());
    assertThat(cut).hasSizeGreaterThan(3).containsOnly("");
  }
}
