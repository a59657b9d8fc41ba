package dev.inquest.dump;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.model.CallStack;
import dev.inquest.model.Failure;
import dev.inquest.model.Frame;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these dumps a thread stands at each instruction of a program; its name is its true stack. */
class EveryInstructionTest {
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "windows-x64",
        "windows-arm64",
        "windows-arm64-chained",
        "linux-x64",
        "linux-x64-debug-frame",
        "linux-arm64"
      })
  void tablesGiveTheTrueStack(String build) {
    Failure failure =
        DumpFixtures.failure(home, DumpFixtures.FOLDER.resolve("steps/" + build + ".tar.xz"));

    assertThat(failure.stacks()).hasSizeGreaterThan(200);
    for (CallStack stack : failure.stacks()) {
      var frames = stack.frames().stream().filter(frame -> !frame.inlined()).toList();
      String walked =
          frames.stream().map(frame -> String.format("%x", frame.address())).collect(joining(" "));
      assertThat(stack.title()).endsWith('"' + walked + '"');
      assertThat(frames.subList(1, frames.size()))
          .allMatch(frame -> frame.origin() == Frame.Origin.UNWIND_TABLE);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux-x64", "linux-arm64"})
  void coreAgreesWithMinidump(String build) {
    var failures =
        DumpFixtures.open(home, DumpFixtures.FOLDER.resolve("steps/" + build + ".tar.xz"))
            .analysis()
            .failures();

    assertThat(failures.getLast().stacks().stream().map(CallStack::frames).toList())
        .isEqualTo(failures.getFirst().stacks().stream().map(CallStack::frames).toList());
    assertThat(failures.getLast().details()).containsEntry(Failure.SIGNAL, "SIGSEGV");
  }
}
