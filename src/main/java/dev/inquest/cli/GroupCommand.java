package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "group")
final class GroupCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("group is not implemented");
  }
}
