package dev.inquest.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "analyze", description = "Show what failed, and where, in a log, dump or archive.")
final class AnalyzeCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files or folders, read as one case; - is standard input.")
  List<Path> files = List.of();

  @Mixin SymbolOptions symbols = new SymbolOptions();

  @Mixin AnalysisOptions output = new AnalysisOptions();

  @Override
  public Integer call() {
    output.check();
    output.print(terminal(), CaseArguments.open(terminal(), symbols.intake(terminal()), files));
    return DONE;
  }
}
