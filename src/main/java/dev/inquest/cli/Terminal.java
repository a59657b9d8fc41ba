package dev.inquest.cli;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that a command has of the outside: results go to {@code out}, progress and errors to {@code
 * err}.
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
    err.println("inquest: " + problem);
  }

  /**
   * Flushes {@code out}, and says whether writing it failed. A pipe whose reader has had enough, as
   * {@code head} does, is no failure.
   */
  boolean lostOutput() {
    if (!out.checkError()) {
      return false;
    }
    try {
      int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
      return type != PIPE && type != SOCKET;
    } catch (IOException | UnsupportedOperationException _) {
      return false; // A PrintStream keeps the reason to itself, and Windows has no such file.
    }
  }

  /** Shows progress on one line that is cleared when the work is done. */
  public Progress progress() {
    if (!interactive) {
      return Progress.NONE;
    }
    return (activity, fraction) -> {
      String percent = fraction < 0 ? "" : " " + (int) (fraction * 100) + "%";
      err.print("\033[K" + (fraction >= 1 ? "" : activity + percent) + "\r");
    };
  }
}
