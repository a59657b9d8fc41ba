package dev.inquest.ui.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
import dev.inquest.ui.shell.Selection;
import dev.inquest.workbench.Sample;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FrameListTest {
  private static Failure crash() throws IOException {
    try (var in = Sample.class.getResourceAsStream("samples/clang-crash.txt")) {
      return Triage.read(Document.of("crash", in.readAllBytes()), Progress.NONE)
          .failures()
          .getFirst();
    }
  }

  private static List<Integer> frames(List<FrameListRow> rows) {
    return rows.stream()
        .flatMap(
            row -> row instanceof FrameListRow.OfFrame of ? Stream.of(of.index()) : Stream.empty())
        .toList();
  }

  @Test
  void theLibraryFramesOfAnyThreadAreShownWhenTheyFit() {
    var text = new StringBuilder("Thread 1 received signal SIGSEGV, Segmentation fault.\n");
    for (int thread = 1; thread <= 2; thread++) {
      text.append("\nThread %d (LWP %d):\n".formatted(thread, thread));
      for (int i = 0; i < 6; i++) {
        text.append(
            "#%d  0x7f000000%d0 in std::step%d () at /usr/include/c++/12/bits/a.h:1\n"
                .formatted(i, i, i));
      }
      text.append("#6  0x5500000010 in work%d () at shop.cpp:9\n".formatted(thread));
    }
    Failure failure =
        Triage.read(Document.of("log", text.toString().getBytes(UTF_8)), Progress.NONE)
            .failures()
            .getFirst();
    for (int thread = 0; thread < 2; thread++) {
      var model = new FrameList(failure);
      var own = new Selection(0, thread, 6, null, null, null);
      List<FrameListRow> folded = model.rowsShowing(own);
      assertThat(frames(folded)).containsExactly(6);
      model.setRoom(folded.size() + 2);
      assertThat(frames(model.rowsShowing(own))).containsExactly(4, 5, 6);
      model.setRoom(folded.size() + 5);
      assertThat(frames(model.rowsShowing(own))).containsExactly(0, 1, 2, 3, 4, 5, 6);
    }
  }

  @Test
  void foldsOnlyWhatDoesNotFitAndKeepsTheCallers() throws IOException {
    Failure failure = crash();
    int blame = failure.blame();
    var model = new FrameList(failure);
    int fewest = model.rows().size();
    model.setRoom(1_000);
    int most = model.rows().size();
    assertThat(frames(model.rows())).endsWith(failure.frames().size() - 1);
    assertThat(most).isGreaterThan(fewest + 5);

    for (int room = 0; room <= most + 1; room++) {
      model.setRoom(room);
      assertThat(model.rows()).as("room for %d", room).hasSize(Math.clamp(room, fewest, most));
      assertThat(frames(model.rows()))
          .isSorted()
          .doesNotHaveDuplicates()
          .contains(blame, blame + 1, blame + 2, blame + 3);
    }
  }
}
