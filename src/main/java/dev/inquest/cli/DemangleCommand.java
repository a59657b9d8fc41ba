package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "demangle")
final class DemangleCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("demangle is not implemented");
  }
}
