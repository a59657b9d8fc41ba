package dev.inquest.cli;

import dev.inquest.model.SearchResult.Space;
import picocli.CommandLine.Command;

/** {@code inquest bisect passes}. */
@Command(
    name = "passes",
    description =
        "Find the stage and the pass at fault, and an opt or llc line that fails on its IR.")
final class PassesCommand extends CompilerCommand {
  @Override
  Wanted wanted() {
    return Wanted.of(Space.PASSES);
  }
}
