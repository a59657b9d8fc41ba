package dev.inquest.cli;

import dev.inquest.bisect.commits.Extra;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code bisect commits} and {@code bisect resume} share. */
final class CommitSearchOptions {

  @Option(
      names = "--confirm",
      description = "Build the culprit and its parent again, from nothing.")
  boolean confirm;

  @Option(names = "--clean", description = "Build every probe from nothing.")
  boolean clean;

  @Option(
      names = "--try-all",
      description = "Probe every commit of a broken stretch that hides the culprit.")
  boolean tryAll;

  @Option(names = "--log", paramLabel = "FILE", description = "Write a log for git bisect replay.")
  @Nullable Path log;

  @Option(names = "--format", paramLabel = "text|json", description = "How to print the result.")
  OutputFormat format = OutputFormat.TEXT;

  Set<Extra> extras() {
    var extras = EnumSet.noneOf(Extra.class);
    if (confirm) {
      extras.add(Extra.CONFIRM);
    }
    if (clean) {
      extras.add(Extra.CLEAN);
    }
    if (tryAll) {
      extras.add(Extra.TRY_ALL);
    }
    return extras;
  }

  CommitResults results(Terminal terminal) {
    return new CommitResults(terminal, format, log);
  }
}
