package dev.inquest.cli;

import dev.inquest.model.SearchResult.Space;
import picocli.CommandLine.Command;

/** {@code inquest bisect passes}. */
@Command(
    name = "passes",
    description = "Find the failing stage and pass, and an opt or llc command that reproduces it.")
final class PassesCommand extends CompilerCommand {
  @Override
  Wanted wanted() {
    return Wanted.of(Space.PASSES);
  }
}
