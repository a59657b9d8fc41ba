package dev.inquest.ui.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.Failure;
import dev.inquest.platform.Progress;
import dev.inquest.text.Document;
import dev.inquest.triage.Triage;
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
