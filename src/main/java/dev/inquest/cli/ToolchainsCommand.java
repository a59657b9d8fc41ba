package dev.inquest.cli;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.SearchResult.Space;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code inquest bisect toolchains}. */
@Command(
    name = "toolchains",
    description =
        "Run a compiler's command on every installed version. Without a command, list them.")
final class ToolchainsCommand extends CompilerCommand {
  @Override
  public Integer call() throws IOException {
    if (!words.isEmpty() || crash.file != null) {
      return run(Search.of(Space.TOOLCHAINS), new CompilerResults(terminal(), format));
    }
    Toolchains installed = investigations().toolchains();
    for (Compiler compiler : Compiler.values()) {
      for (Toolchain toolchain : installed.of(compiler)) {
        terminal().out().printf("%-32s %s%n", toolchain.name(), toolchain.program());
      }
    }
    return DONE;
  }
}
