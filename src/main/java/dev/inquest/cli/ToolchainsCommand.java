package dev.inquest.cli;

import dev.inquest.bisect.compiler.toolchain.Compiler;
import dev.inquest.bisect.compiler.toolchain.Toolchain;
import dev.inquest.bisect.compiler.toolchain.Toolchains;
import dev.inquest.model.SearchResult.Space;
import dev.inquest.workbench.Search;
import java.io.IOException;
import java.util.EnumSet;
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
    for (Compiler compiler : EnumSet.range(Compiler.CLANG, Compiler.RUSTC)) {
      for (Toolchain toolchain : installed.of(compiler)) {
        terminal().out().printf("%-32s %s%n", toolchain.name(), toolchain.program());
      }
    }
    return DONE;
  }
}
