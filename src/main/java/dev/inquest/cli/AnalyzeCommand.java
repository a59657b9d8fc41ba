package dev.inquest.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "analyze", description = "Says what failed in a log, a dump or an archive.")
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
    return run(terminal());
  }

  /** With no options, it need not wait for picocli. */
  static boolean isPlain(String... arguments) {
    return arguments.length > 1
        && arguments[0].equals("analyze")
        && Stream.of(arguments).noneMatch(argument -> argument.startsWith("-"));
  }

  static int runPlain(Terminal terminal, String... arguments) {
    var command = new AnalyzeCommand();
    command.files = Stream.of(arguments).skip(1).map(PathArguments::of).toList();
    return command.run(terminal);
  }

  private int run(Terminal terminal) {
    output.check();
    output.print(terminal, CaseArguments.open(terminal, symbols.intake(terminal), files));
    return DONE;
  }
}
