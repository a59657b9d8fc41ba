package dev.inquest.cli;

import dev.inquest.model.Case;
import dev.inquest.platform.UserError;
import dev.inquest.report.AnalysisJson;
import dev.inquest.report.AnalysisText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "analyze", description = "Says what failed in a log, a dump or an archive.")
final class AnalyzeCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files or folders, read as one case; - is standard input.")
  List<Path> files = List.of();

  @Mixin SymbolOptions symbols = new SymbolOptions();

  @Option(
      names = "--repo",
      paramLabel = "DIR",
      description =
          "The failing program's repository or source folder, to show the blamed line from.")
  @Nullable Path repository;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  @Option(names = "--full", description = "Print whole names and paths, and fold no frames.")
  boolean full;

  @Override
  public Integer call() throws IOException {
    if (repository != null && !Files.isDirectory(repository)) {
      throw new UserError("--repo " + repository + ": no such folder");
    }
    Case subject = CaseArguments.open(terminal(), symbols.intake(terminal()), files);
    if (repository != null) {
      subject = subject.withRepository(repository.toAbsolutePath().toString());
    }
    if (format == OutputFormat.JSON) {
      AnalysisJson.write(subject, terminal().out());
    } else {
      terminal().out().print(AnalysisText.of(subject, full));
      if (repository != null) {
        terminal().out().print(BlamedLines.of(terminal().workspace().settings(), subject));
      }
    }
    return DONE;
  }
}
