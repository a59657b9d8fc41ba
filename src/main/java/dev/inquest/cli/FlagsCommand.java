package dev.inquest.cli;

import dev.inquest.model.SearchResult.Space;
import dev.inquest.workbench.CompilerRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code inquest bisect flags}. */
@Command(
    name = "flags",
    description = "Minimise the flags of a failing compiler, cmake or configure command.")
final class FlagsCommand extends CompilerCommand {
  @Option(
      names = "--works",
      paramLabel = "CMD",
      description = "A command that passes. Only the differences from it are searched.")
  @Nullable String works;

  @Option(
      names = "--then",
      paramLabel = "CMD",
      description =
          "After cmake or configure, a shell command that builds and tests in the new build"
              + " folder.")
  @Nullable String then;

  @Override
  Wanted wanted() {
    return new Wanted(
        List.of(Space.FLAGS), new CompilerRequest.Others(works, then, null), null, false);
  }
}
