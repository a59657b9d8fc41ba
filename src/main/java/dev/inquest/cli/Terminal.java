package dev.inquest.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.report.page.Printable;
import dev.inquest.workbench.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The streams and folders that a command uses. Results go to {@code out}, progress and errors to
 * {@code err}.
 *
 * @param interactive whether a person is watching, so that progress may redraw its line
 */
public record Terminal(
    InputStream in, PrintStream out, PrintStream err, Folders folders, boolean interactive) {
  private static final int FILE_TYPE = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  public Workspace workspace() {
    return Workspace.load(folders);
  }

  /** Reports a problem on standard error, under the program's name. */
  public void complain(@Nullable String problem) {
    err.println("inquest: " + Printable.text(String.valueOf(problem)));
  }

  /** Asks a question on standard error. Anything but y or yes is a no. */
  boolean confirm(String question) throws IOException {
    err.println(question + " [y/N]");
    String answer = readLine();
    return answer != null && answer.strip().matches("(?i)y(?:es)?");
  }

  /** Null at the end of the input. It reads no further, so that the next prompt gets its answer. */
  @Nullable String readLine() throws IOException {
    var line = new ByteArrayOutputStream();
    int next;
    while ((next = in.read()) >= 0 && next != '\n') {
      line.write(next);
    }
    return next < 0 && line.size() == 0 ? null : line.toString(UTF_8);
  }

  /**
   * Flushes {@code out}, and says whether writing it failed. A pipe that its reader closed, as
   * {@code head} does, is not a failure.
   */
  boolean lostOutput() {
    if (!out.checkError()) {
      return false;
    }
    try {
      int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
      return type != PIPE && type != SOCKET;
    } catch (IOException | UnsupportedOperationException _) {
      return false; // Windows has no /dev/stdout, and a PrintStream hides the reason.
    }
  }

  /** Shows progress on one line that is cleared when the work is done. */
  public Progress progress() {
    if (!interactive) {
      return Progress.NONE;
    }
    return (activity, fraction) -> {
      String percent = fraction < 0 ? "" : " " + (int) (fraction * 100) + "%";
      err.print("\033[K" + (fraction >= 1 ? "" : Printable.line(activity) + percent) + "\r");
    };
  }
}
