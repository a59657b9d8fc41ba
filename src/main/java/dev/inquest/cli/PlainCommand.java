package dev.inquest.cli;

import java.io.IOException;
import java.util.List;

/**
 * A command that reads its usual arguments without picocli. picocli generates classes for its
 * annotations on every start, which no start-up cache can hold. Implement this only where that is a
 * fifth of a usual run; docs/performance.md has the figures.
 */
interface PlainCommand {
  /** Sets the fields as picocli would. False if the arguments need picocli. */
  boolean takePlain(List<String> arguments);

  /** Returns the exit status. */
  int run(Terminal terminal) throws IOException;

  static boolean areOperands(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.startsWith("-")) {
        return false;
      }
    }
    return true;
  }
}
