package dev.inquest.cli;

import dev.inquest.platform.Folders;
import dev.inquest.platform.Progress;
import dev.inquest.workbench.Workspace;
import java.io.InputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a command has of the outside: results go to {@code out}, progress and errors to {@code
 * err}.
 *
 * @param interactive whether a person is watching, so that progress may redraw its line
 */
public record Terminal(
    InputStream in, PrintStream out, PrintStream err, Folders folders, boolean interactive) {
  public Workspace workspace() {
    return Workspace.load(folders);
  }

  /** Reports a problem on standard error, under the program's name. */
  public void complain(@Nullable String problem) {
    err.println("inquest: " + problem);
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
