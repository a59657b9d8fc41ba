package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

/** {@code inquest bisect}, which only holds the searches. */
@Command(
    name = "bisect",
    description = "Find the commit, compiler version, flags, pass or input behind a failure.",
    subcommands = {
      CommitsCommand.class,
      ToolchainsCommand.class,
      FlagsCommand.class,
      PassesCommand.class,
      InputCommand.class,
      ResumeCommand.class
    })
final class BisectCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new UserError(
        "bisect needs a subcommand:  " + String.join(", ", spec.subcommands().keySet()));
  }
}
