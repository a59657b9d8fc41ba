package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "bisect")
final class BisectCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("bisect is not implemented");
  }
}
