package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "analyze")
final class AnalyzeCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("analyze is not implemented");
  }
}
