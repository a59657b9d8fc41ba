package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "investigate")
final class InvestigateCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("investigate is not implemented");
  }
}
