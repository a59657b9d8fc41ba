package dev.inquest.workbench.intake;

import dev.inquest.platform.Processes;
import dev.inquest.platform.Progress;
import dev.inquest.platform.UserError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Turns LLVM bitcode into text with the user's own {@code llvm-dis}. */
final class Bitcode {
  private static final int NEWEST = 40;
  private static final int OLDEST = 7;

  private Bitcode() {}

  static void disassemble(Path bitcode, Path target, Progress progress) {
    Path tool =
        newestTool().orElseThrow(() -> new UserError("reading it needs llvm-dis on the PATH"));
    var exit =
        Processes.command(tool.toString(), bitcode.toString(), "-o", target.toString())
            .timeLimit(Duration.ofMinutes(2))
            .run(progress);
    if (!exit.succeeded()) {
      throw new UserError(exit.timedOut() ? "llvm-dis took too long" : exit.lastLine());
    }
  }

  /** A release reads the bitcode of all earlier ones, and of no later one. */
  private static Optional<Path> newestTool() {
    for (int version = NEWEST; version >= OLDEST; version--) {
      Optional<Path> tool = Processes.find("llvm-dis-" + version);
      if (tool.isPresent()) {
        return tool;
      }
    }
    return Processes.find("llvm-dis");
  }
}
