package dev.inquest.cli;

import dev.inquest.platform.UserError;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Converts arguments to paths. */
final class PathArguments {
  private PathArguments() {}

  static Path of(String argument) {
    // An unset shell variable would otherwise stand for the whole current folder.
    if (argument.isEmpty()) {
      throw new UserError("A file name is empty. For the current folder, give a dot.");
    }
    try {
      return Path.of(argument);
    } catch (InvalidPathException e) {
      throw new UserError(problem(e), e);
    }
  }

  /** Java puts U+FFFD for each byte of a name that the locale has no character for. */
  static String problem(InvalidPathException error) {
    return error.getInput().indexOf('\uFFFD') >= 0
        ? "The name " + error.getInput() + " cannot be spelled in this locale. Set LC_ALL=C.UTF-8."
        : error.getInput() + " cannot be a file's name: " + error.getReason();
  }
}
