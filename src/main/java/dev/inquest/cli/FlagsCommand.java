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
    description = "Find the fewest flags of a compiler, cmake or configure that still fail.")
final class FlagsCommand extends CompilerCommand {
  @Option(
      names = "--works",
      paramLabel = "CMD",
      description = "A command that works: search the differences between the two.")
  @Nullable String works;

  @Option(
      names = "--then",
      paramLabel = "CMD",
      description =
          "After cmake or configure, a shell line that builds and tests in the new folder.")
  @Nullable String then;

  @Override
  Wanted wanted() {
    return new Wanted(
        List.of(Space.FLAGS), new CompilerRequest.Others(works, then, null), null, false);
  }
}
