package dev.inquest.cli;

import dev.inquest.cases.Batch;
import dev.inquest.platform.UserError;
import dev.inquest.report.BatchReport;
import dev.inquest.workbench.Grouping;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "group", description = "Group many logs and dumps by bug, with counts.")
final class GroupCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders of them.")
  List<Path> paths = List.of();

  @Mixin SymbolOptions symbols = new SymbolOptions();

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "Output format. Default: text.")
  OutputFormat format = OutputFormat.TEXT;

  @Option(names = "--full", description = "List every file of each group.")
  boolean full;

  @Override
  public Integer call() {
    if (paths.contains(CaseArguments.STANDARD_INPUT)) {
      throw new UserError("group takes files and folders. To read standard input, use analyze.");
    }
    Batch batch = Grouping.sort(symbols.intake(terminal()), paths, terminal().progress());
    batch.problems().forEach(terminal()::complain);
    if (format == OutputFormat.JSON) {
      BatchReport.writeJson(batch, terminal().out());
    } else {
      terminal().out().print(BatchReport.text(batch, full));
    }
    return DONE;
  }
}
