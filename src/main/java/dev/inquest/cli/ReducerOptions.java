package dev.inquest.cli;

import dev.inquest.model.SearchResult;
import dev.inquest.workbench.CompilerRequest;
import java.util.List;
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

  @Option(
      names = "--cvise",
      description = "Let cvise polish reduced source, which takes minutes more.")
  boolean cvise;

  CompilerCommand.Wanted wanted(List<SearchResult.Space> steps) {
    return new CompilerCommand.Wanted(
        steps, new CompilerRequest.Others(null, null, good), seconds, cvise);
  }
}
