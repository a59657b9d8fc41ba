package dev.inquest.cli;

import dev.inquest.platform.UserError;
import picocli.CommandLine.Command;

/** {@code inquest bisect}, which only holds the searches. */
@Command(
    name = "bisect",
    description =
        "Search commits, toolchains, flags, passes or the input for what causes a failure.",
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
    throw new UserError("Say what to search: " + String.join(", ", spec.subcommands().keySet()));
  }
}
