package dev.inquest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The real programs that some tests need. */
public final class RealTools {
  private RealTools() {}

  /** The first of the names on the PATH. Without one the test is skipped; in CI it fails. */
  public static Path need(String... names) {
    for (String name : names) {
      for (String folder : System.getenv("PATH").split(File.pathSeparator)) {
        Path program = Path.of(folder, name);
        if (Files.isRegularFile(program) && Files.isExecutable(program)) {
          return program;
        }
      }
    }
    String message = "needs " + String.join(" or ", names) + " on the PATH";
    System.err.println("Skipped: " + message);
    return System.getenv("INQUEST_NEED_TOOLS") == null ? abort(message) : fail(message);
  }

  /** Runs a command that must succeed, and returns what it printed. */
  public static String run(Path folder, Object... command) {
    var words = Arrays.stream(command).map(String::valueOf).toList();
    try {
      Process process =
          new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertEquals(0, process.onExit().join().exitValue(), words + "\n" + output);
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
