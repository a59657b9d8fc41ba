package dev.inquest.history;

import dev.inquest.platform.UserError;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.jgit.util.FileUtils;

/** Removes checkouts, builds and installations. */
public final class FileTrees {
  private FileTrees() {}

  /** Deletes as much as it can of a file or folder, if that exists. Links are not followed. */
  public static void delete(Path path) {
    try {
      FileUtils.delete(
          path.toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING | FileUtils.IGNORE_ERRORS);
    } catch (IOException e) {
      throw UserError.cannot("delete " + path, e);
    }
  }
}
