package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The file that Inquest's own errors are written to. */
public final class ErrorLog {
  private static final long ROTATE_AT = 1 << 20;

  private ErrorLog() {}

  /** Returns the log, or nothing when it cannot be written. */
  public static synchronized Optional<Path> append(Folders folders, Throwable error) {
    Path log = folders.data().resolve("errors.log");
    try {
      Files.createDirectories(folders.data());
      if (Files.exists(log) && Files.size(log) > ROTATE_AT) {
        Files.move(log, log.resolveSibling("errors.old.log"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(
          log,
          Instant.now() + " " + trace(error),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      return Optional.of(log);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public static String trace(Throwable error) {
    return ExceptionUtils.getStackTrace(error);
  }
}
