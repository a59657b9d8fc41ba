package dev.inquest.cli;

import dev.inquest.model.SearchResult.Space;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code inquest bisect input}. */
@Command(
    name = "input",
    description = "Reduce a copy of a C, C++, Rust or LLVM IR input. Ctrl-C keeps the best so far.")
final class InputCommand extends CompilerCommand {
  @Option(
      names = "--ir",
      description = "Find the failing pass, and reduce the IR before it instead of the source.")
  boolean ir;

  @Mixin ReducerOptions reducer = new ReducerOptions();

  @Override
  Wanted wanted() {
    List<Space> steps = ir ? List.of(Space.PASSES, Space.INPUT) : List.of(Space.INPUT);
    return reducer.wanted(steps);
  }
}
