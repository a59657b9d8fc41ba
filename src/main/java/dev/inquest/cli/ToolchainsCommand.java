package dev.inquest.cli;

import dev.inquest.model.SearchResult.Space;
import dev.inquest.workbench.InstalledCompilers;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code inquest bisect toolchains}. */
@Command(
    name = "toolchains",
    description =
        "Run a command on every installed version of its compiler. With no command, list"
            + " the compilers.")
final class ToolchainsCommand extends CompilerCommand {
  @Override
  Wanted wanted() {
    return Wanted.of(Space.TOOLCHAINS);
  }

  @Override
  public Integer call() throws IOException {
    if (!words.isEmpty() || crash.file != null) {
      return super.call();
    }
    for (var compiler : new InstalledCompilers(terminal().workspace(), toolchains).list()) {
      terminal().out().printf("%-32s %s%n", compiler.name(), compiler.program());
    }
    return DONE;
  }
}
