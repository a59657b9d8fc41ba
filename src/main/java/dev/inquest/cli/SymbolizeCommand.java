package dev.inquest.cli;

import dev.inquest.binary.Cpu;
import dev.inquest.symbols.ModuleSymbols;
import dev.inquest.symbols.SymbolizerOutput;
import dev.inquest.workbench.Symbolication;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest symbolize}. */
@Command(
    name = "symbolize",
    description =
        "Prints the function, inlined calls and source lines at addresses, as llvm-symbolizer"
            + " does.")
final class SymbolizeCommand extends Subcommand {

  @Option(
      names = {"--obj", "-e"},
      required = true,
      paramLabel = "FILE",
      description = "An executable, library, debug file, dSYM, PDB or Breakpad file.")
  Path file = Path.of("");

  @Mixin SymbolOptions symbols = new SymbolOptions();

  @Option(
      names = "--relative-address",
      description = "Addresses are offsets from the module's base.")
  boolean relative;

  @Option(
      names = "--arch",
      paramLabel = "CPU",
      description = "Within a universal file: x86_64, arm64, x86 or arm.")
  @Nullable Cpu cpu;

  @Parameters(
      paramLabel = "ADDRESS",
      description = "0x1234, or decimal. Without any, reads one a line from standard input.")
  List<String> addresses = new ArrayList<>();

  /**
   * Whether {@link #runPlain} can do without picocli, whose start-up would be much of a short run.
   */
  static boolean isPlain(String... arguments) {
    for (int i = 2; i < arguments.length; i++) {
      if (arguments[i].startsWith("-")) {
        return false;
      }
    }
    return arguments.length > 2 && arguments[0].equals("symbolize") && arguments[1].equals("--obj");
  }

  static int runPlain(Terminal terminal, String... arguments) throws IOException {
    var command = new SymbolizeCommand();
    command.file = PathArguments.of(arguments[2]);
    command.addresses = List.of(arguments).subList(3, arguments.length);
    return command.run(terminal);
  }

  @Override
  public Integer call() throws IOException {
    return run(terminal());
  }

  private int run(Terminal terminal) throws IOException {
    symbols.check();
    LineBatches input = addresses.isEmpty() ? new LineBatches(terminal.in()) : null;
    ModuleSymbols module =
        Symbolication.finder(
                terminal.workspace(), symbols.paths, symbols.servers, terminal.progress())
            .open(file, cpu);
    module.prepare();
    terminal.progress().report("", 1);
    var output = new SymbolizerOutput(module, relative);
    output.write(addresses, terminal.out());
    // checkError flushes, and tells when the reader has gone.
    while (input != null && !input.ended() && !terminal.out().checkError()) {
      output.write(input.next(), terminal.out());
    }
    terminal.out().flush();
    if (!module.hasLines()) {
      terminal.complain("no debug information was found for " + file);
      module.refusal().ifPresent(terminal::complain);
    }
    module.problems().forEach(terminal::complain);
    return DONE;
  }
}
