package dev.inquest.cli;

import dev.inquest.bisect.Run;
import dev.inquest.bisect.compiler.BuildOptionSearch;
import dev.inquest.model.Invocation;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.platform.UserError;
import dev.inquest.workbench.Intake;
import dev.inquest.workbench.Investigations;
import dev.inquest.workbench.TypedCommand;
import java.io.IOException;
import java.nio.file.Path;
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
  public Integer call() throws IOException {
    var results = new CompilerResults(terminal(), format);
    Invocation command = words.isEmpty() ? null : TypedCommand.of(words);
    if (command == null || !BuildOptionSearch.takes(command)) {
      if (then != null) {
        throw new UserError("--then is for cmake and configure");
      }
      return run(new Search(List.of(Space.FLAGS), works, null, null), results);
    }
    if (dryRun) {
      throw new UserError("--dry-run is for compilers: cmake and configure run as you wrote them");
    }
    var plan =
        new BuildOptionSearch.Plan(
            command,
            works == null ? null : TypedCommand.of(works),
            Path.of("").toAbsolutePath().toString(),
            then,
            wanted(report(Intake.temporary(terminal().workspace()))),
            timeout);
    Investigations investigations = investigations();
    try (Run run = investigations.prepare(plan)) {
      return results.follow(investigations, run, null);
    }
  }
}
