package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "compare")
final class CompareCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("compare is not implemented");
  }
}
