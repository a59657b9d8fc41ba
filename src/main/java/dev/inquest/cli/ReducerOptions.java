package dev.inquest.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that reduce an input. */
final class ReducerOptions {
  @Option(
      names = "--good",
      paramLabel = "COMPILER",
      description =
          "A version on which the result must pass. Default: the nearest one on which the input"
              + " does.")
  @Nullable String good;

  @Option(
      names = "--reduce-for",
      paramLabel = "SECONDS",
      description = "Then take the best so far. Default: 300 for investigate, else no limit.")
  @Nullable Integer seconds;
}
