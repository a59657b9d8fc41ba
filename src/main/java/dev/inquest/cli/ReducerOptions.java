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
          "A compiler that must accept the reduced input. Default: the nearest version that"
              + " accepts the original.")
  @Nullable String good;

  @Option(
      names = "--reduce-for",
      paramLabel = "SECONDS",
      description =
          "Stop reducing after this long, and keep the best so far. Default: 300 for"
              + " investigate, else no limit.")
  @Nullable Integer seconds;

  @Option(
      names = "--cvise",
      description = "Also run cvise on the reduced source. This takes minutes.")
  boolean cvise;

  CompilerCommand.Wanted wanted(List<SearchResult.Space> steps) {
    return new CompilerCommand.Wanted(
        steps, new CompilerRequest.Others(null, null, good), seconds, cvise);
  }
}
