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
          "The failure to look for: anything that analyze reads. Default: the one that the command,"
              + " or the bad end, gives.")
  @Nullable Path file;

  @Option(
      names = "--failure",
      paramLabel = "N",
      description = "Which of its failures. Default: the first.")
  int number = 1;

  @Option(
      names = "--adopt",
      description = "If the first run fails otherwise than the report, look for its failure.")
  boolean adopt;
}
