package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

@Command(name = "symbolize")
final class SymbolizeCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError("symbolize is not implemented");
  }
}
