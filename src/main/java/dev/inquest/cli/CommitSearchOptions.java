package dev.inquest.cli;

import dev.inquest.model.commits.Extra;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code bisect commits} and {@code bisect resume} share. */
final class CommitSearchOptions {

  @Option(
      names = "--confirm",
      description =
          "Confirm the culprit with clean builds of it and its parent. This is the default.")
  boolean confirm;

  @Option(
      names = "--no-confirm",
      description = "Skip that confirmation and the checks for flakiness.")
  boolean noConfirm;

  @Option(names = "--clean", description = "Use a clean build for every commit.")
  boolean clean;

  @Option(
      names = "--try-all",
      description = "If the culprit is in a run of untestable commits, try every one of them.")
  boolean tryAll;

  @Option(
      names = "--fetch",
      description =
          "For a compiler: first narrow the range with downloaded releases and nightlies.")
  boolean fetch;

  @Option(names = "--log", paramLabel = "FILE", description = "Write a log for git bisect replay.")
  @Nullable Path log;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "Output format. Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  Set<Extra> extras(boolean adopt, boolean errorsPass) {
    return EnumSet.allOf(Extra.class).stream()
        .filter(
            extra ->
                switch (extra) {
                  case CONFIRM -> confirm;
                  case NO_CONFIRM -> noConfirm;
                  case CLEAN -> clean;
                  case TRY_ALL -> tryAll;
                  case ADOPT -> adopt;
                  case ERRORS_PASS -> errorsPass;
                  case FETCH -> fetch;
                })
        .collect(Collectors.toSet());
  }

  CommitResults results(Terminal terminal) {
    return new CommitResults(terminal, format, log);
  }
}
