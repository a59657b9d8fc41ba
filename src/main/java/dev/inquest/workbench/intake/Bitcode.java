package dev.inquest.workbench.intake;

import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns LLVM bitcode into text with the user's own {@code llvm-dis}. */
final class Bitcode {
  private static final int NEWEST = 40;
  private static final int OLDEST = 7;

  private Bitcode() {}

  static void disassemble(Path bitcode, Path target, Progress progress) {
    String problem = "reading it needs llvm-dis on the PATH";
    for (Path tool : tools()) {
      var exit =
          Processes.command(tool.toString(), bitcode.toString(), "-o", target.toString())
              .timeLimit(Duration.ofMinutes(2))
              .run(progress);
      if (exit.succeeded()) {
        return;
      }
      problem = exit.timedOut() ? "llvm-dis took too long" : exit.lastLine();
    }
    throw new UserError(problem);
  }

  /**
   * A release reads no later one's bitcode. The plain llvm-dis may be a newer build than any
   * numbered one.
   */
  private static List<Path> tools() {
    Stream<Path> numbered =
        IntStream.iterate(NEWEST, version -> version >= OLDEST, version -> version - 1)
            .boxed()
            .flatMap(version -> Processes.find("llvm-dis-" + version).stream());
    return Stream.concat(numbered.limit(1), Processes.find("llvm-dis").stream()).toList();
  }
}
