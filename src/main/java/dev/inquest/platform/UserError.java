package dev.inquest.platform;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A problem that the user can act on. Its message is shown as it is, with no stack trace. */
public class UserError extends RuntimeException {
  public UserError(String message) {
    super(message);
  }

  public UserError(String message, Throwable cause) {
    super(message, cause);
  }

  /** "Cannot read x.log: no such file", from {@code action} "read x.log". */
  public static UserError cannot(String action, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file";
          case AccessDeniedException _ -> "permission denied";
          default -> String.valueOf(cause.getMessage());
        };
    return new UserError("Cannot " + action + ": " + reason, cause);
  }
}
