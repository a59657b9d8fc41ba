package dev.inquest.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name the failure which a search looks for. */
final class CrashOptions {
  @Option(
      names = "--crash",
      paramLabel = "FILE",
      description =
          "A log, dump or issue with the failure to look for. Default: the failure of the"
              + " first run.")
  @Nullable Path file;

  @Option(
      names = "--failure",
      paramLabel = "N",
      description = "Which failure in --crash, counting from 1. Default: 1.")
  int number = 1;

  @Option(
      names = "--adopt",
      description =
          "If the first run fails differently from --crash, look for that failure instead.")
  boolean adopt;
}
