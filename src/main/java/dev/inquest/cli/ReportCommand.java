package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "report")
final class ReportCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("report is not implemented");
  }
}
